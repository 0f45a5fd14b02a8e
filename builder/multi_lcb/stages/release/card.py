"""The dataset card. Its YAML header is also what tells `datasets` the configs and splits."""

import math
import re
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2
import yaml

from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.manifest import Manifest
from multi_lcb.model.task import Task
from multi_lcb.stages.release.coverage import coverage_by_release, coverage_of
from multi_lcb.stages.release.diff import Diff, diff_lines
from multi_lcb.stages.release.reviews import OpenReview
from multi_lcb.stages.release.wheel import runner_command
from multi_lcb.stages.strengthen.folder import Strengthened
from multi_lcb.stages.validate.matrix import Matrix
from multi_lcb.support import resources
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject
from multi_lcb.support.templates import load_template

CARD = "README.md"

# Publishing fills in what only it knows: the repository, the tag, and what changed since the last one.
_LOCAL_NAMES = "import os\n\nname, tag = os.getcwd(), None  # in the dataset's folder"
_NOTES = re.compile(
    r"(?<=<!-- release notes -->\n).*?(?=^<!-- end of release notes -->$)", re.DOTALL | re.MULTILINE
)
_LINES_A_KIND = 10


def render_card(
    manifest: Manifest,
    tasks: Sequence[Task],
    matrix: Matrix,
    runtimes: Sequence[Runtime],
    wheel: str,
    generated: Sequence[Strengthened],
    set_aside_kinds: Iterable[str],
    reviews: Sequence[OpenReview],
) -> str:
    """Write the card of a local build. Publishing adds the repository, the tag and the release notes."""
    benchmark = benchmark_named(manifest.benchmark)
    shared_card = _template(resources.HF_CARD / "README.md.j2")
    template = _template(benchmark.card) if benchmark.card else shared_card
    return template.render(
        benchmark.card_facts(list(tasks)),
        shared_card=shared_card,
        benchmark=benchmark,
        manifest=manifest,
        configs=yaml.safe_dump({"configs": _configs(manifest)}, sort_keys=False),
        tasks=tasks,
        solved=[row for row in matrix.rows if row.status == "solved"],
        with_libraries=[row for row in matrix.rows if row.reference_libraries],
        too_slow=[row for row in matrix.rows if row.solved_under],
        set_aside_by_kind=Counter(set_aside_kinds).most_common(),
        generated=generated,
        written=Counter(asset.name for each in generated for asset in each.generated.assets),
        reviews=reviews,
        by_release=coverage_by_release(tasks, matrix.rows),
        coverage=coverage_of(manifest.languages, matrix.rows),
        failed=[row for row in matrix.rows if row.status == "failed"],
        collections=matrix.solved_by,
        runtimes={runtime.name: runtime for runtime in runtimes},
        local_names=_LOCAL_NAMES,
        wheel=wheel,
        runner_command=runner_command(wheel, None, None),
    )


def canary_of(title: str) -> str:
    """Return a dataset's canary. It is the same in every release, and no file of this project holds it."""
    return f"multi-lcb canary GUID {uuid.uuid5(uuid.NAMESPACE_URL, f'multi-lcb:canary:{title}')}"


def write_runner_page(manifest: Manifest, wheel: Path) -> None:
    """Write the runner's guide beside its wheel, so that the card's link works wherever the dataset is."""
    page = _template(resources.HF_CARD / "runner.md.j2").render(
        version=manifest.runner_version,
        wheel=wheel.name,
        languages=manifest.languages,
        strict=manifest.counts.get("generated_tests"),
    )
    wheel.with_name(CARD).write_text(page, "utf-8")


def render_notes(tag: str, last_tag: str | None, changes: Diff | None, source_url: str | None) -> str:
    lines = diff_lines(changes, _LINES_A_KIND) if changes else []
    template = _template(resources.HF_CARD / "release_notes.md.j2")
    return template.render(tag=tag, last_tag=last_tag, changes="\n".join(lines), source_url=source_url)


def notes_in(card: Path) -> str:
    found = _NOTES.search(card.read_bytes().decode(errors="replace"))
    return found[0] if found else ""


def addressed_card(card: Path, wheel: str, repo: str, tag: str, notes: str) -> str:
    """Return the card as it is published: with the repository, the tag and the release notes."""
    text, for_folder = card.read_bytes().decode(), runner_command(wheel, None, None)
    if for_folder not in text:
        raise InputError(
            f"{card}: lacks the runner's command as this version writes it. "
            "Publish a folder with the multi-lcb that built it."
        )
    text = text.replace(for_folder, runner_command(wheel, repo, tag))
    text = text.replace(_LOCAL_NAMES, f'name, tag = "{repo}", "{tag}"')
    return _NOTES.sub(lambda _: notes, text, count=1)


def _configs(manifest: Manifest) -> list[JsonObject]:
    # Files are listed one by one: with a glob, `datasets` would serve a rebuilt folder from its cache.
    return [
        {
            "config_name": name,
            "data_files": [{"split": split, "path": list(paths)} for split, paths in splits.items()],
        }
        for name, splits in manifest.configs.items()
    ]


def _template(path: Path) -> jinja2.Template:
    return load_template(path, cell=_cell, fenced=_fenced, scalar=_scalar)


def _scalar(text: str) -> str:
    """Write a text as a YAML value on one line, with quotes if it needs them."""
    return yaml.safe_dump([" ".join(text.split())], allow_unicode=True, width=math.inf)[2:].strip()


def _cell(text: str) -> str:
    """Escape a text, so that it stays text in a table's cell."""
    return re.sub(r"([\\|*_`\[\]<>$])", r"\\\1", " ".join(text.split()))


def _fenced(text: str) -> str:
    """Put a text in a code block that nothing in it can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text.removesuffix(chr(10))}\n{fence}"
