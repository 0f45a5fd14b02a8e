"""What a release uploads: a build that is fit to publish, with its card naming the repository and tag."""

from dataclasses import dataclass, replace
from pathlib import Path

from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.benchmarks.interface import Benchmark
from multi_lcb.model.manifest import Manifest
from multi_lcb.stages.release.card import CARD, addressed_card
from multi_lcb.stages.release.wheel import RUNNER_FOLDER, bundled_wheels
from multi_lcb.store.manifest import MANIFEST, MANIFEST_FORMAT, list_file, read_manifest, verify_file
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_file, source_files
from multi_lcb.support.progress import track


@dataclass(frozen=True)
class LocalFile:
    path: Path
    sha256: str


def read_publishable(folder: Path, *, allow_sample: bool, allow_unlicensed: bool) -> Manifest:
    """Read the build's manifest, or raise an InputError that says why the build must not be released."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    manifest = read_manifest(folder / MANIFEST)
    benchmark = benchmark_named(manifest.benchmark)
    if manifest.sample:
        refuse_sample(folder, benchmark, allowed=allow_sample)
    else:
        check_licensed(folder, benchmark, manifest.licence, allowed=allow_unlicensed)
    if not manifest.validation_complete:
        raise InputError(f"{folder}: its validation is incomplete. Build it again with validation on.")
    for path in source_files(folder):
        name = path.relative_to(folder).as_posix()
        hidden = "/." in f"/{name}"
        if name not in manifest.files and name != MANIFEST and not hidden:
            raise InputError(f"{path}: not listed in {MANIFEST}. Remove it, or build again.")
    for name in track(manifest.files, "checking files", len(manifest.files)):
        verify_file(manifest, name, folder / name)
    return manifest


def refuse_sample(folder: Path, benchmark: Benchmark, *, allowed: bool) -> None:
    """Refuse a build of the sample, unless the user has allowed it."""
    if not allowed:
        raise InputError(
            f"{folder} is built from the sample problems, not from {benchmark.upstream_title}. "
            "To publish it anyway, pass --allow-sample, or set publish.allow_sample in params.yaml."
        )


def check_licensed(folder: Path, benchmark: Benchmark, licence: str | None, *, allowed: bool) -> None:
    if not (licence or benchmark.licence or allowed):
        raise InputError(
            f"{folder} holds data of {benchmark.upstream_title} that has no licence, so it is for local use. "
            "If you have the right to publish it, pass --allow-unlicensed, "
            "or set publish.allow_unlicensed in params.yaml."
        )


def release_files(
    folder: Path, manifest: Manifest, repo: str, tag: str, notes: str, scratch: Path
) -> dict[str, LocalFile]:
    """List the files by their path in the repository. The card and manifest are rewritten in `scratch`."""
    card = scratch / CARD
    card.write_bytes(addressed_card(folder / CARD, _wheel_name(folder, manifest), repo, tag, notes).encode())
    listed = manifest.files | {CARD: list_file(card)}
    MANIFEST_FORMAT.write(scratch / MANIFEST, replace(manifest, files=listed))
    files = {name: LocalFile(folder / name, entry["sha256"]) for name, entry in manifest.files.items()}
    return files | {name: LocalFile(scratch / name, sha256_file(scratch / name)) for name in (CARD, MANIFEST)}


def _wheel_name(folder: Path, manifest: Manifest) -> str:
    wheels = bundled_wheels(manifest)
    if len(wheels) != 1 or CARD not in manifest.files:
        raise InputError(f"{folder / MANIFEST}: must list {CARD} and one wheel in {RUNNER_FOLDER}/")
    return Path(wheels[0]).name
