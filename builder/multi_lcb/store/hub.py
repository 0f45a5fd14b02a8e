"""Reads a dataset repository on the Hugging Face Hub, and words the client's errors."""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from multi_lcb.errors import InputError, MultiLcbError
from multi_lcb.files import sha256_file
from multi_lcb.model.fields import Count

log = logging.getLogger(__name__)

COMMIT = re.compile(r"[0-9a-f]{40}")
_LOG_IN = "log in with `hf auth login`, or set HF_TOKEN"


class HubUnreachableError(MultiLcbError):
    """The network or the Hub is down. The same call may work later."""


class NotOnHubError(InputError):
    """The Hub answered that there is no such repository, revision or file."""


@dataclass(frozen=True)
class RemoteFile:
    size: Count
    digest: Annotated[str, Field(pattern="^([0-9a-f]{40}|[0-9a-f]{64})$")]
    """The SHA-256 of a file in LFS; git's blob id of any other."""

    def matches(self, path: Path, sha256: str | None = None) -> bool:
        """Whether `path` has this content. A known `sha256` of it saves reading a large file again."""
        if path.stat().st_size != self.size:
            return False
        if not COMMIT.fullmatch(self.digest):
            return self.digest == (sha256 or sha256_file(path))
        with path.open("rb") as stream:
            blob = hashlib.file_digest(stream, lambda: hashlib.sha1(b"blob %d\0" % self.size))
        return self.digest == blob.hexdigest()


def download(repo: str, revision: str, name: str, *, cached_only: bool = False) -> Path:
    """One file, through the Hugging Face cache."""
    from huggingface_hub import hf_hub_download

    with explaining_errors(repo, revision, name):
        return Path(
            hf_hub_download(repo, name, repo_type="dataset", revision=revision, local_files_only=cached_only)
        )


def resolve(repo: str, revision: str, name: str) -> str:
    """The commit that a revision stands for. Caching `name`, a small file at the root, remembers it."""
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
    """Ask the Hub itself, never a cache."""
    from huggingface_hub import HfApi, constants

    with explaining_errors(repo, revision):
        return str(HfApi().dataset_info(repo, revision=revision, timeout=constants.HF_HUB_ETAG_TIMEOUT).sha)


def list_files(repo: str, commit: str) -> dict[str, RemoteFile]:
    from huggingface_hub import HfApi, RepoFile

    with explaining_errors(repo, commit):
        return {
            entry.path: RemoteFile(entry.size, entry.lfs.sha256 if entry.lfs else entry.blob_id)
            for entry in HfApi().list_repo_tree(repo, recursive=True, revision=commit, repo_type="dataset")
            if isinstance(entry, RepoFile)
        }


@contextmanager
def explaining_errors(repo: str, revision: str, name: str | None = None) -> Iterator[None]:
    """Turn what huggingface_hub raises into errors that name the cause and the remedy."""
    import httpx2
    from huggingface_hub import constants, errors

    where = f"{repo}@{revision}" + (f": {name}" if name else "")
    try:
        yield
    except errors.HFValidationError as error:
        raise InputError(f"{repo} is not the name of a Hub repository: {error}") from error
    except errors.HfHubHTTPError as error:
        raise _refusal(error, repo, revision, where) from error
    except (errors.LocalEntryNotFoundError, errors.OfflineModeIsEnabled, httpx2.RequestError) as error:
        if isinstance(error.__cause__, errors.HfHubHTTPError):
            raise _refusal(error.__cause__, repo, revision, where) from error
        reason = "HF_HUB_OFFLINE is set" if constants.is_offline_mode() else error.__cause__ or error
        raise HubUnreachableError(
            f"{where}: the Hub at {constants.ENDPOINT} cannot be reached: {reason}"
        ) from error


def _refusal(error: Exception, repo: str, revision: str, where: str) -> MultiLcbError:
    from huggingface_hub import errors

    assert isinstance(error, errors.HfHubHTTPError)
    status = error.response.status_code
    answer = f"{status} {error.server_message or error.response.reason_phrase}"
    if isinstance(error, errors.GatedRepoError):
        return InputError(f"{repo} is gated: ask for access on its page, then {_LOG_IN}")
    if isinstance(error, errors.RepositoryNotFoundError):
        return NotOnHubError(f"the Hub has no dataset {repo} that you can read; if it is private, {_LOG_IN}")
    if isinstance(error, errors.RevisionNotFoundError):
        return NotOnHubError(f"{repo} has no tag or commit {revision}")
    if isinstance(error, errors.EntryNotFoundError):
        return NotOnHubError(f"{where}: no such file")
    if status in (401, 403):
        return InputError(f"{where}: the Hub denies access ({answer}); with a token that has it, {_LOG_IN}")
    kind = HubUnreachableError if status == 429 or status >= 500 else MultiLcbError
    return kind(f"{where}: the Hub answered {answer}")
