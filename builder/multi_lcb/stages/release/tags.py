"""A release's tag, which is upstream's release and our revision of it, and the receipt that records it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from multi_lcb.model.fields import Commit, Repo, Sha256
from multi_lcb.model.task import release_number
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError

RELEASE_TAG = re.compile(r"(?P<release>v[0-9]+)\.(0|[1-9][0-9]{0,8})")
_REPO = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_PUBLIC_ADDRESS = re.compile(r"https?://[\w.:-]+(/[^\s<>]*)?", re.ASCII)


@dataclass(frozen=True)
class Receipt:
    repo: Repo
    tag: str
    commit: Commit
    content_sha256: Sha256
    manifest_sha256: Sha256


RECEIPT_FORMAT = Format("receipt", Receipt, "The receipt of a published release", closed=True)


def check_names(repo: str, source_url: str | None) -> None:
    if source_url and not _PUBLIC_ADDRESS.fullmatch(source_url):
        raise InputError("the source URL must be a plain web address, such as https://example.org/multi-lcb")
    if not _REPO.fullmatch(repo):
        raise InputError(f"repo {repo!r} is not of the form org/name")


def check_tag(tag: str, releases: Iterable[str]) -> None:
    """Raise an InputError unless the tag names the newest of upstream's releases that the build has."""
    release = max(releases, key=release_number)
    parts = RELEASE_TAG.fullmatch(tag)
    if parts is None or parts["release"] != release:
        raise InputError(
            f"tag {tag!r} cannot be used: this is a build of release {release}, "
            f"so its tag is {release}.0, or {release}.1 and so on for a correction"
        )
