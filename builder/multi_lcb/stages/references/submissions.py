"""The default references: LiveCodeBench's own published results, pinned by commit and by each file's hash."""

import logging
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx2

from multi_lcb.model.fields import Commit, Repo
from multi_lcb.stages.settings import Submissions
from multi_lcb.store.hub import git_blob_id
from multi_lcb.support import resources
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError, MultiLcbError
from multi_lcb.support.files import replacing
from multi_lcb.support.resources import cache_folder

log = logging.getLogger(__name__)

GITHUB = "https://github.com"
_HOST = "https://raw.githubusercontent.com"
_SECONDS = 60
_ADVICE = (
    "Name a mirror in submissions.mirror in params.yaml or in MULTI_LCB_SUBMISSIONS_MIRROR. "
    "To build without these reference solutions, set submissions.use to false, or pass --no-submissions."
)


@dataclass(frozen=True)
class SubmissionsPin:
    repo: Repo
    revision: Commit
    files: dict[str, Commit]
    """Each path with its git blob id, as `git ls-tree` prints it. The strongest model comes first."""


PIN_FORMAT = Format(
    "submissions-pin", SubmissionsPin, "hub/submissions.yaml: the default references", closed=True
)


class _UnavailableError(MultiLcbError):
    pass


def git_address(pin: SubmissionsPin, mirror: str | None) -> str:
    """Return where git finds the repository: on GitHub, in a mirror's `REPO.git`, or in a clone's folder."""
    mirror = _chosen(mirror) or GITHUB
    return f"{mirror.rstrip('/')}/{pin.repo}.git" if "://" in mirror else mirror


def _chosen(mirror: str | None) -> str | None:
    return mirror or os.environ.get("MULTI_LCB_SUBMISSIONS_MIRROR")


def read_submissions_pin() -> SubmissionsPin:
    return PIN_FORMAT.load(resources.SUBMISSIONS_PIN)


def fetch_submissions(settings: Submissions) -> Iterator[tuple[str, Path | None]]:
    """Fetch each pinned file, and yield its path in the repository with its checked copy.

    A file that cannot be had has None, with a warning. It is an error if the submissions were asked for.
    """
    pin, mirror = read_submissions_pin(), _chosen(settings.mirror) or _HOST
    problem: _UnavailableError | None = None
    missing = 0
    for name, blob_id in pin.files.items():
        path = cache_folder() / "submissions" / blob_id
        is_there = path.exists() and git_blob_id(path) == blob_id
        unreachable = problem and isinstance(problem.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout)
        if not (is_there or unreachable):
            try:
                _download(mirror, pin, name, path)
                is_there = True
            except _UnavailableError as error:
                if settings.use:
                    raise MultiLcbError(f"submissions: {error}. {_ADVICE}") from error
                problem = error
        missing += not is_there
        yield name, path if is_there else None
    if missing:
        counts = f"{missing} of {len(pin.files)} files cannot be downloaded"
        log.warning("submissions: %s, so fewer tasks may be solved: %s. %s", counts, problem, _ADVICE)


def _download(mirror: str, pin: SubmissionsPin, name: str, path: Path) -> None:
    with replacing(path) as scratch:
        try:
            if "://" in mirror:
                _save(f"{mirror.rstrip('/')}/{pin.repo}/{pin.revision}/{quote(name)}", scratch)
            else:
                shutil.copyfile(Path(mirror, name).expanduser(), scratch)
        except httpx2.HTTPStatusError as error:
            raise _UnavailableError(f"{name}: the server answered {error.response.status_code}") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, FileNotFoundError) as error:
            raise _UnavailableError(f"{name}: {error}") from error
        if git_blob_id(scratch) != pin.files[name]:
            raise InputError(
                f"submissions: {name}: refused: it does not match its hash in hub/submissions.yaml"
            )
    log.info("submissions: downloaded %s", name)


def _save(address: str, path: Path) -> None:
    with (
        httpx2.stream("GET", address, follow_redirects=True, timeout=_SECONDS) as response,
        path.open("wb") as file,
    ):
        response.raise_for_status()
        file.writelines(response.iter_bytes())
