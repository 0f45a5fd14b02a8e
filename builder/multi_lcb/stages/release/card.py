"""The dataset card. Its YAML header is also what tells `datasets` the configs and splits."""

import re
from collections.abc import Sequence

import yaml

from multi_lcb import resources
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.manifest import Manifest
from multi_lcb.model.task import Task
from multi_lcb.model.validation import Validation
from multi_lcb.records import JsonObject
from multi_lcb.stages.release.wheel import runner_command
from multi_lcb.templates import load_template


def render_card(
    manifest: Manifest,
    tasks: Sequence[Task],
    rows: Sequence[Validation],
    runtimes: Sequence[Runtime],
    wheel: str,
) -> str:
    solved = [row for row in rows if row.status == "solved"]
    collections = [row.reference_model or re.split("[/#]", row.reference_source or "")[0] for row in solved]
    return load_template(resources.HF_CARD / "README.md.j2", cell=_cell).render(
        manifest=manifest,
        configs=yaml.safe_dump({"configs": _configs(manifest)}, sort_keys=False),
        tasks=tasks,
        failed=[row for row in rows if row.status == "failed"],
        collections={name: collections.count(name) for name in sorted(set(collections))},
        runtimes=runtimes,
        runner_command=runner_command(wheel, None, None),
    )


def _configs(manifest: Manifest) -> list[JsonObject]:
    # Files are listed one by one: with a glob, `datasets` would serve a rebuilt folder from its cache.
    return [
        {
            "config_name": name,
            "data_files": [{"split": split, "path": list(paths)} for split, paths in splits.items()],
        }
        for name, splits in manifest.configs.items()
    ]


def _cell(text: str) -> str:
    """Statements are quoted in tables, and must stay text there."""
    return re.sub(r"([\\|*_`\[\]<>$])", r"\\\1", " ".join(text.split()))
