"""The stages, in their order, with what each reads and writes. dvc.yaml is generated from this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from multi_lcb.stages.convert import convert
from multi_lcb.stages.package import package
from multi_lcb.stages.pull.stage import pull
from multi_lcb.stages.references.stage import collect_references
from multi_lcb.stages.release.stage import publish_if_asked
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.stage import note_runtime, validate


@dataclass(frozen=True)
class Each:
    """A stage runs once for each entry of this map in params.yaml, and is given the entry's name."""

    param: str
    names: Callable[[BuildSettings], Iterable[str]]


@dataclass(frozen=True)
class Stage:
    name: str
    run: Callable[..., object]
    deps: Sequence[str]
    outs: Sequence[str]
    params: Sequence[str] | None = ()
    """None is all of params.yaml."""
    metrics: Sequence[str] = ()
    each: Each | None = None


_CODE = "builder/multi_lcb"
_BUNDLED = (_CODE, "hf_card", "hub", "runtimes", "sample", "schemas", "pyproject.toml")

STAGES = (
    # `sample` and `hub` are folders too. This stage is quick, so it is the one to report a mistyped key.
    Stage("pull", pull, deps=["${source}", _CODE], params=None, outs=["build/pull/upstream.json"]),
    Stage("convert", convert, deps=["build/pull/upstream.json", _CODE], outs=["build/convert"]),
    Stage(
        "runtime",
        note_runtime,
        each=Each("runtimes", lambda settings: settings.own_runtimes),
        deps=["${item}"],
        outs=["build/inputs/runtime-${key}"],
    ),
    Stage(
        "references",
        collect_references,
        each=Each("references", lambda settings: settings.references),
        deps=["${item}", "build/convert/tasks.parquet", _CODE, "runtimes"],
        params=["languages", "runtimes"],
        outs=["build/inputs/references-${key}.jsonl"],
    ),
    Stage(
        "validate",
        validate,
        deps=["build/convert", "build/inputs", _CODE, "runtimes"],
        params=["languages", "references", "runtimes", "libraries", "validate", "authoring"],
        outs=["build/validate/matrix.json"],
        metrics=["build/validate/metrics.json"],
    ),
    Stage(
        "package",
        package,
        deps=[
            "build/pull/upstream.json",
            "build/convert",
            "build/inputs",
            "build/validate/matrix.json",
            *_BUNDLED,
        ],
        outs=["multi-lcb"],
    ),
    Stage("publish", publish_if_asked, deps=["multi-lcb"], params=["publish"], outs=["build/publish"]),
)
