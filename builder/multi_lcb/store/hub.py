"""Reads a dataset repository on the Hugging Face Hub, and words the client's errors."""

import hashlib
import logging
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar
from urllib.parse import urlsplit

from pydantic import Field

from multi_lcb.model.fields import Count
from multi_lcb.support.errors import InputError, MultiLcbError
from multi_lcb.support.files import sha256_file

if TYPE_CHECKING:
    import httpx2

T = TypeVar("T")

log = logging.getLogger(__name__)

COMMIT = re.compile(r"[0-9a-f]{40}")
_LOG_IN = "log in with `hf auth login`, or set HF_TOKEN"
_TRIES = 4
_LONGEST_PAUSE_SECONDS = 360  # the Hub's rate limits have windows of five minutes
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_NETWORK_ERRORS = {"requests": "RequestException", "httpx": "RequestError", "httpx2": "RequestError"}
_SECONDS_TO_RESET = re.compile(r";\s*t\s*=\s*(\d{1,9})\b")  # as in "api";r=0;t=55


class HubUnreachableError(MultiLcbError):
    """The network or the Hub is down. The same call may work later."""


class PassingHubError(HubUnreachableError):
    """The Hub answered, but is busy or failed this once. It is worth trying again soon."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds
        """How long the Hub asks to be left alone."""


class NotOnHubError(InputError):
    """The Hub answered that there is no such repository, revision or file."""


@dataclass(frozen=True)
class RemoteFile:
    size: Count
    digest: Annotated[str, Field(pattern="^([0-9a-f]{40}|[0-9a-f]{64})$")]
    """The SHA-256 of a file in LFS; git's blob id of any other."""

    @property
    def sha256(self) -> str | None:
        return None if COMMIT.fullmatch(self.digest) else self.digest

    def matches(self, path: Path, sha256: str | None = None) -> bool:
        """Whether `path` has this content. A known `sha256` of it saves reading a large file again."""
        if path.stat().st_size != self.size:
            return False
        if self.sha256:
            return self.sha256 == (sha256 or sha256_file(path))
        return self.digest == git_blob_id(path)


def git_blob_id(path: Path) -> str:
    header = b"blob %d\0" % path.stat().st_size
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: hashlib.sha1(header)).hexdigest()


def retrying(call: Callable[[], T]) -> T:
    """Call it again while the Hub is busy. It must be safe to repeat, and must use `explaining_errors`."""
    for attempt in range(1, _TRIES):
        try:
            return call()
        except PassingHubError as error:
            pause = min(max(error.seconds, 2**attempt), _LONGEST_PAUSE_SECONDS)
            log.info("%s; trying again in %g s", error, pause)
            time.sleep(pause)
    return call()


def download(repo: str, revision: str, name: str, *, cached_only: bool = False) -> Path:
    """Download one file into the Hugging Face cache, and return its path."""
    from huggingface_hub import hf_hub_download

    @explaining_errors(repo, revision, name)
    def fetch() -> str:
        return hf_hub_download(
            repo, name, repo_type="dataset", revision=revision, local_files_only=cached_only
        )

    return Path(retrying(fetch))


def resolve(repo: str, revision: str, name: str) -> str:
    """Find the commit that a revision names. `name` is a small file whose cached copy tells it offline."""
    if not COMMIT.fullmatch(revision):
        try:
            # A download alone would answer from the cache, silently, for a tag that has moved.
            commit_of(repo, revision)
        except HubUnreachableError as unreachable:
            try:
                commit = download(repo, revision, name, cached_only=True).parent.name
            except HubUnreachableError:
                raise unreachable from None
            log.warning("the Hub cannot be reached: using %s@%s as cached (%s)", repo, revision, commit[:12])
            return commit
    return download(repo, revision, name).parent.name


def commit_of(repo: str, revision: str) -> str:
    """Ask the Hub itself, never a cache, which commit a revision names."""
    from huggingface_hub import HfApi, constants

    @explaining_errors(repo, revision)
    def ask() -> str:
        return str(HfApi().dataset_info(repo, revision=revision, timeout=constants.HF_HUB_ETAG_TIMEOUT).sha)

    return retrying(ask)


def tags_of(repo: str) -> list[str]:
    """List the tags by version, but with that of `main` last. A repository that does not exist has none."""
    from huggingface_hub import HfApi

    try:
        refs = retrying(
            explaining_errors(repo, "main")(lambda: HfApi().list_repo_refs(repo, repo_type="dataset"))
        )
    except NotOnHubError:
        return []
    heads = [branch.target_commit for branch in refs.branches if branch.name == "main"]
    ranks = {
        tag.name: (tag.target_commit in heads, list(map(int, re.findall(r"\d+", tag.name))))
        for tag in refs.tags
    }
    return sorted(ranks, key=lambda name: (ranks[name], name))


def list_files(repo: str, commit: str) -> dict[str, RemoteFile]:
    from huggingface_hub.hf_api import HfApi, RepoFile

    @explaining_errors(repo, commit)
    def ask() -> dict[str, RemoteFile]:
        return {
            entry.path: RemoteFile(entry.size, entry.lfs.sha256 if entry.lfs else entry.blob_id)
            for entry in HfApi().list_repo_tree(repo, recursive=True, revision=commit, repo_type="dataset")
            if isinstance(entry, RepoFile)
        }

    files = retrying(ask)
    # The Hub lists a gated repository for anyone, but puts asterisks in place of its hashes.
    if any("*" in file.digest for file in files.values()):
        raise _gated(repo)
    return files


@contextmanager
def explaining_errors(repo: str, revision: str, name: str | None = None) -> Iterator[None]:
    """Turn what huggingface_hub raises into errors that name the cause and the remedy."""
    from huggingface_hub import constants, errors

    where = f"{repo}@{revision}" + (f": {name}" if name else "")
    try:
        yield
    except errors.HFValidationError as error:
        raise InputError(f"{repo} is not the name of a Hub repository: {error}") from error
    except _client_errors() as error:
        for each in (error, error.__cause__):
            # Before version 1, a file that is not cached is an HTTP error without a response.
            if isinstance(each, errors.HfHubHTTPError) and each.response is not None:
                raise _refusal(each, repo, revision, where) from error
        reason = "HF_HUB_OFFLINE is set" if constants.HF_HUB_OFFLINE else error.__cause__ or error
        raise HubUnreachableError(
            f"{where}: the Hub at {constants.ENDPOINT} cannot be reached: {reason}"
        ) from error
    except RuntimeError as error:
        raise _failed_transfer(error, repo, revision, where) from error


def _client_errors() -> tuple[type[Exception], ...]:
    """Return what huggingface_hub raises for a request. Each major version has another HTTP library."""
    from huggingface_hub import errors

    own = (errors.HfHubHTTPError, errors.LocalEntryNotFoundError, errors.OfflineModeIsEnabled)
    loaded = _NETWORK_ERRORS.keys() & sys.modules.keys()
    return (*own, *(getattr(sys.modules[name], _NETWORK_ERRORS[name]) for name in loaded))


def _failed_transfer(error: RuntimeError, repo: str, revision: str, where: str) -> MultiLcbError:
    """Explain a RuntimeError, which the client raises for a failed upload and hf_xet for every failure."""
    from huggingface_hub import constants, errors

    if isinstance(error.__cause__, errors.HfHubHTTPError):
        return _refusal(error.__cause__, repo, revision, where)
    # Xet has hosts of its own, which a network may block. The Hub serves every file without it too.
    constants.HF_HUB_DISABLE_XET = True
    cause = " ".join(str(error.__cause__ or error).split())
    return PassingHubError(f"{where}: the transfer failed: {cause}")


def _gated(repo: str) -> InputError:
    return InputError(f"{repo} is gated: ask for access on its page, then {_LOG_IN}")


def _refusal(error: Exception, repo: str, revision: str, where: str) -> MultiLcbError:
    from http.client import responses

    from huggingface_hub import constants, errors

    assert isinstance(error, errors.HfHubHTTPError)
    status = error.response.status_code
    answer = f"{status} {error.server_message or responses.get(status, '')}"
    host = urlsplit(str(error.response.request.url)).netloc
    if host != urlsplit(constants.ENDPOINT).netloc and status in (401, 403):
        # Its addresses are signed and expire, and a login means nothing to it.
        return PassingHubError(f"{where}: the Hub's file server {host} answered {answer}")
    if isinstance(error, errors.GatedRepoError):
        return _gated(repo)
    if isinstance(error, errors.RepositoryNotFoundError):
        return NotOnHubError(f"the Hub has no dataset {repo} that you can read; if it is private, {_LOG_IN}")
    if isinstance(error, errors.RevisionNotFoundError):
        return NotOnHubError(f"{repo} has no tag or commit {revision}")
    if isinstance(error, errors.EntryNotFoundError):
        return NotOnHubError(f"{where}: no such file")
    if status in (401, 403):
        return InputError(f"{where}: the Hub denies access ({answer}); with a token that has it, {_LOG_IN}")
    if status in _PASSING_STATUSES:
        return PassingHubError(f"{where}: the Hub answered {answer}", _seconds_to_wait(error.response))
    kind = HubUnreachableError if status >= 500 else MultiLcbError
    return kind(f"{where}: the Hub answered {answer}")


def _seconds_to_wait(response: "httpx2.Response") -> int:
    """Read the wait that the Hub asks for. After a 429, it is in `RateLimit` and not in `Retry-After`."""
    retry_after = response.headers.get("Retry-After", "")
    seconds = int(retry_after) if retry_after.isdecimal() else 0
    # Every answer has this header, and it counts only when the limit is what refused the request.
    limit = _SECONDS_TO_RESET.search(response.headers.get("RateLimit", ""))
    if limit and response.status_code == 429:
        return max(seconds, int(limit[1]) + 1)  # the header's seconds are rounded down
    return seconds
