"""The options of `build`, which make one record of settings."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from multi_lcb.benchmarks.catalog import DEFAULT_BENCHMARK
from multi_lcb.cli import authoring_options, options
from multi_lcb.cli.groups import Group

if TYPE_CHECKING:
    from multi_lcb.stages.settings import BuildSettings


def _settings(
    *,
    source: Annotated[
        str,
        typer.Option(
            help="Where the problems come from: `sample` (a few test problems), `hub` (the real benchmark), "
            "a folder with a copy of the benchmark, or the path of your own problems."
        ),
    ],
    benchmark: options.Benchmark = DEFAULT_BENCHMARK,
    out: Annotated[Path, typer.Option(help="The folder to write the dataset to.")] = Path("multi-lcb"),
    languages: options.Languages = None,
    references: Annotated[
        list[str] | None,
        typer.Option(
            help="Reference solutions: a folder, a LiveCodeBench *_eval_all.json file, "
            "or a git repository as ADDRESS@COMMIT. Repeat the option for each source."
        ),
    ] = None,
    reference_libraries: Annotated[
        list[str] | None,
        typer.Option(
            "--reference-library",
            metavar="LANGUAGE:NAME",
            help="A library for the reference solutions that fail without it. Models do not get it.",
        ),
    ] = None,
    retry_slow_references: Annotated[
        bool, typer.Option(help="If a Python reference solution is too slow, try it again under PyPy.")
    ] = True,
    submissions: Annotated[
        bool | None,
        typer.Option(
            help="Take reference solutions from the model results that LiveCodeBench publishes. "
            "By default this is on only with --source hub."
        ),
    ] = None,
    revision: Annotated[
        str | None,
        typer.Option(help="With --source hub, build this commit or `latest` instead of the pinned commit."),
    ] = None,
    errata: Annotated[
        Path | None, typer.Option(help="A YAML file of your corrections to tasks and tests.")
    ] = None,
    testlib: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your copy of testlib.h, for checkers that include it."),
    ] = None,
    overlap: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DATASET",
            help="Leave a task out of the score if this dataset has it too, even in other words.",
        ),
    ] = None,
    validate: Annotated[
        bool,
        typer.Option(
            help="Run reference solutions and checkers. A build that skips this cannot be published."
        ),
    ] = True,
    generated_tests: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="Generate up to N extra tests for each task, for the score `strict`. 0 turns them off. "
            "The default is 30 in a validated build of LiveCodeBench.",
        ),
    ] = None,
    authoring: authoring_options.AuthoringOptions,
    judge: options.JudgingOptions,
) -> "BuildSettings":
    from multi_lcb.benchmarks.catalog import benchmark_named
    from multi_lcb.stages.build import name_references
    from multi_lcb.stages.settings import BuildSettings, Submissions

    paths, repositories = name_references(references or ())
    return BuildSettings(
        source=source,
        benchmark=benchmark_named(benchmark),
        out=out,
        languages=languages,
        references=paths,
        repositories=repositories,
        submissions=Submissions(use=submissions),
        validate=validate,
        generated_tests=generated_tests,
        revision=revision,
        errata=errata,
        testlib=testlib,
        overlap=overlap or (),
        retry_slow_references=retry_slow_references,
        judge=replace(judge, reference_libraries=tuple(reference_libraries or ())),
        authoring=authoring,
    )


BuildOptions = Annotated["BuildSettings", Group(_settings)]
