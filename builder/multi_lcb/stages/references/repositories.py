"""Reads git repositories: a solutions archive at its commit, and the listing of a commit."""

import logging
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from multi_lcb.stages.settings import Repository
from multi_lcb.support.errors import InputError, MultiLcbError
from multi_lcb.support.resources import cache_folder

log = logging.getLogger(__name__)

# The files are only read as text. They are the same everywhere, and no link leads out of them.
_SETTINGS = ("core.symlinks=false", "core.autocrlf=false", "core.hooksPath=/dev/null")


def check_out(name: str, repository: Repository) -> Path:
    """Fetch the commit's files, and return their folder. A commit that was fetched needs no network."""
    folder = cache_folder() / "archives" / repository.commit
    unfinished = folder.with_suffix(".partial")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            log.info("references: fetching %s at %s", name, repository.commit[:12])
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            _fetch(name, repository, unfinished)
            shutil.rmtree(unfinished / ".git")
            unfinished.rename(folder)
    return folder


def list_commit(address: str, revision: str) -> tuple[str, dict[str, str]]:
    """Return the commit that a revision names, and each file's blob id. No file's content is needed."""
    with tempfile.TemporaryDirectory(prefix="multi-lcb-listing-") as scratch:
        folder = Path(address).expanduser()
        if not (folder / ".git").exists():  # a clone is read where it is
            folder = Path(scratch)
            _git(folder, "init")
            _git(folder, "remote", "add", "--", "origin", _absolute(address))
            _git(folder, "fetch", "--depth=1", "--filter=blob:none", "origin", revision)
            revision = "FETCH_HEAD"
        commit = _git(folder, "rev-parse", "--verify", f"{revision}^{{commit}}").strip()
        entries = (line.split("\t", 1) for line in _git(folder, "ls-tree", "-rz", commit).split("\0") if line)
        return commit, {name: facts.split()[-1] for facts, name in entries}


def commit_of_clone(path: Path) -> str | None:
    """Return the commit that a folder has checked out, if it is a clone."""
    try:
        return _git(path, "rev-parse", "--verify", "HEAD").strip() if (path / ".git").exists() else None
    except MultiLcbError:
        return None


def public_address(repository: Repository) -> str | None:
    """Return an address that a dataset may show: never a path of this machine, a user or a token."""
    parts = urlsplit(repository.git)
    if parts.scheme != "https":
        return None
    return f"https://{parts.netloc.rpartition('@')[2]}{parts.path}"


class _GitError(MultiLcbError):
    """Holds what git said."""


def _absolute(address: str) -> str:
    return os.path.abspath(address) if Path(address).exists() else address  # noqa: PTH100


def _fetch(name: str, repository: Repository, folder: Path) -> None:
    address = _absolute(repository.git)
    _git(folder, "init")
    try:
        _git(folder, "fetch", "--depth=1", "--", address, repository.commit)
    except _GitError:  # not every server gives out one commit alone
        try:
            _git(folder, "fetch", "--", address, "+refs/*:refs/fetched/*")
        except _GitError as error:
            raise MultiLcbError(f"references: {name} cannot be fetched: {error}") from None
    try:
        _git(folder, "checkout", "--detach", repository.commit)
    except _GitError:
        raise InputError(f"references: {name} has no commit {repository.commit}") from None


def _git(folder: Path, *words: str) -> str:
    """Run git, and return its output."""
    options = [word for setting in _SETTINGS for word in ("-c", setting)]
    # A hook or `dvc exp` may have pointed git at the project's own repository.
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    variables = {"GIT_DIR": ".git", "GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"}
    try:
        done = subprocess.run(
            ["git", *options, *words],
            cwd=folder,
            env=inherited | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise MultiLcbError("a git repository cannot be read without git, which is not on PATH") from None
    if done.returncode:
        raise _GitError(" ".join(done.stderr.split()) or "git failed")
    return done.stdout
