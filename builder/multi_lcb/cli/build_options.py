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
        typer.Option(help="`sample`, `hub`, a folder in upstream's layout, or your own problems."),
    ],
    benchmark: options.Benchmark = DEFAULT_BENCHMARK,
    out: Annotated[Path, typer.Option(help="The dataset's folder.")] = Path("multi-lcb"),
    languages: options.Languages = None,
    references: Annotated[
        list[str] | None,
        typer.Option(help="A folder of solutions, an LCB *_eval_all.json, or a git ADDRESS@COMMIT."),
    ] = None,
    reference_libraries: Annotated[
        list[str] | None,
        typer.Option(
            "--reference-library",
            metavar="LANGUAGE:NAME",
            help="As --library, but only for the references that fail without it.",
        ),
    ] = None,
    retry_slow_references: Annotated[
        bool, typer.Option(help="Try a Python reference that is too slow again under PyPy.")
    ] = True,
    submissions: Annotated[
        bool | None, typer.Option(help="Use LiveCodeBench's published results. By default with `hub` alone.")
    ] = None,
    revision: Annotated[
        str | None, typer.Option(help="For `hub`: a commit or `latest`, not the pin.")
    ] = None,
    errata: Annotated[Path | None, typer.Option(help="Errata to lay over the package's.")] = None,
    testlib: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your copy of testlib.h, for checkers that include it."),
    ] = None,
    overlap: Annotated[
        list[str] | None,
        typer.Option(metavar="DATASET", help="Leave out the tasks that this dataset has too, even reworded."),
    ] = None,
    validate: Annotated[bool, typer.Option(help="A build without validation cannot be published.")] = True,
    generated_tests: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help="Up to N for a task; 0 turns them off. By default 30, with validation."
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
