"""Small files that stand for what dvc.yaml cannot name: a stage's code, and a list of the user's folders.

A stage depends on such a stamp, so DVC runs it again when the stamp's content changes.
"""

from collections.abc import Collection
from pathlib import Path

from multi_lcb.stages.graph import STAGES
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.support.code_digests import digest_code
from multi_lcb.support.files import sha256_file, sha256_folder, write_json, write_text
from multi_lcb.support.imports import Code

_CODE, _RUNTIMES, _REFERENCES = "params", "runtimes", "references"
# DVC cannot depend on a key that params.yaml may lack, so a stage's stamp holds these settings.
_OPTIONAL_KEYS = {
    "convert": ("testlib", "overlap", "reference_libraries"),
    "screen": ("reference_libraries", "retry_slow_references"),
    "strengthen": ("reference_libraries", "retry_slow_references"),
}


def stamp_stages(settings: BuildSettings) -> None:
    """Write each stage's optional settings, and a digest of its code and the chosen benchmark's."""
    work = settings.work_folder
    benchmark: Code = type(settings.benchmark)
    for name, functions in STAGES.items():
        optional = {key: str(getattr(settings, key)) for key in _OPTIONAL_KEYS.get(name, ())}
        write_json(work / _CODE / f"{name}.json", {"code": digest_code(*functions, benchmark), **optional})
    _keep_only(work / _RUNTIMES, settings.own_runtimes)
    _keep_only(work / _REFERENCES, settings.references)


def stamp_runtime(settings: BuildSettings, name: str) -> None:
    """Write a digest of one language of the user's own."""
    runtime = settings.all_runtimes.get(settings.own_runtimes[name].resolve().name)
    digests = "".join(f"{sha256_folder(folder)}\n" for folder in runtime.folders)
    write_text(settings.work_folder / _RUNTIMES / f"{name}.sha256", digests)


def stamp_references(settings: BuildSettings, name: str) -> None:
    """Write a digest of one folder or file of the user's references."""
    path = settings.references[name]
    digest = sha256_folder(path) if path.is_dir() else sha256_file(path)
    write_text(settings.work_folder / _REFERENCES / f"{name}.sha256", f"{digest}\n")


def _keep_only(folder: Path, names: Collection[str]) -> None:
    """Delete the stamps of other names. The list of names makes the folder exist when there is none."""
    write_text(folder / "names.txt", " ".join(names) + "\n")
    for path in folder.glob("*.sha256"):
        if path.stem not in names:
            path.unlink()
