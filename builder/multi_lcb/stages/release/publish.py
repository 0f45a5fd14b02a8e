"""Releases a build on the Hugging Face Hub: one commit, a tag, a check and a receipt.

Each step starts from what the Hub holds and nothing is remembered, so running again mends any crash.
"""

import logging
import tempfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
from huggingface_hub.errors import HfHubHTTPError

from multi_lcb.stages.release.card import CARD, notes_in, render_notes
from multi_lcb.stages.release.diff import Diff, diff
from multi_lcb.stages.release.gate import USUAL_CONCERNS, LastRelease, pass_gate
from multi_lcb.stages.release.ownership import Holdings, read_holdings
from multi_lcb.stages.release.tags import RECEIPT_FORMAT, Receipt, check_names, check_tag
from multi_lcb.stages.release.uploads import LocalFile, read_publishable, release_files
from multi_lcb.stages.settings import Concern
from multi_lcb.store import hub
from multi_lcb.store.dataset import Dataset, open_dataset
from multi_lcb.store.manifest import MANIFEST
from multi_lcb.support.errors import InputError, MultiLcbError
from multi_lcb.support.wording import named

log = logging.getLogger(__name__)

_MOST_NAMED = 5


@dataclass(frozen=True)
class Publication:
    """What publishing did or, in a dry run, would do."""

    commit: str | None
    """The tagged commit. None in a dry run that has yet to make it."""
    already_tagged: bool = False
    uploaded: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)


def publish(
    folder: Path,
    repo: str,
    tag: str,
    *,
    private: bool = False,
    allow_sample: bool = False,
    allow_unlicensed: bool = False,
    refuse: Collection[Concern] | None = None,
    overwrite: str | None = None,
    source_url: str | None = None,
    dry_run: bool = False,
    receipt: Path | None = None,
) -> Publication:
    """Release the build in `folder` under a new tag.

    `refuse` lists the gate's concerns that stop it, by default all but `unsolved`.
    `overwrite` is the commit of `main` whose edited files the user agrees to lose.
    """
    check_names(repo, source_url)
    if receipt and receipt.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{receipt}: the receipt must lie outside the build, which its manifest describes")
    manifest = read_publishable(folder, allow_sample=allow_sample, allow_unlicensed=allow_unlicensed)
    check_tag(tag, manifest.releases)
    refuse = USUAL_CONCERNS if refuse is None else refuse
    with tempfile.TemporaryDirectory(prefix="multi-lcb-publish-") as scratch:
        try:
            notes = _release_notes(open_dataset(folder), repo, tag, refuse, source_url)
            files = release_files(folder, manifest, repo, tag, notes, Path(scratch))
            release = _Release(repo, tag, manifest.benchmark, files, overwrite)
            attempt = partial(release.publish, private=private, dry_run=dry_run)
            done = hub.retrying(hub.explaining_errors(repo, tag)(attempt))
        except hub.HubUnreachableError as error:
            raise hub.HubUnreachableError(f"{error}. Publish again: it goes on where it stopped.") from error
    if receipt and done.commit and not dry_run:
        digests = (manifest.content_sha256, files[MANIFEST].sha256)
        RECEIPT_FORMAT.write(receipt, Receipt(repo, tag, done.commit, *digests))
    return done


def _release_notes(
    built: Dataset, repo: str, tag: str, refuse: Collection[Concern], source_url: str | None
) -> str:
    """Pass the gate, and write the notes. A tag that exists keeps its notes, whatever was released since."""
    try:
        last_tag = read_holdings(repo, built.manifest.benchmark).last_tag
    except hub.NotOnHubError:
        last_tag = None
    if tag in hub.tags_of(repo):
        try:
            return notes_in(hub.download(repo, tag, CARD))
        except hub.NotOnHubError:
            return ""
    last, changes = _compare(repo, last_tag, built, refuse) if last_tag else (None, None)
    pass_gate(built, last, changes, refuse)
    return render_notes(tag, last_tag, changes, source_url)


def _compare(
    repo: str, last_tag: str, built: Dataset, refuse: Collection[Concern]
) -> tuple[LastRelease, Diff] | tuple[None, None]:
    try:
        last = LastRelease(last_tag, open_dataset(f"{repo}@{last_tag}"))
        return last, diff(last.dataset, built)
    except InputError as error:
        cause = f"this build cannot be compared with {last_tag}, so it may drop tasks: {error}"
        if "dropped" in refuse:
            raise InputError(
                f"nothing was published: {cause}. "
                "To publish anyway, leave `dropped` out of publish.refuse or --refuse."
            ) from error
        log.warning("%s", cause)
        return None, None


@dataclass(frozen=True)
class _Release:
    repo: str
    tag: str
    benchmark: str
    files: dict[str, LocalFile]
    overwrite: str | None
    api: HfApi = field(default_factory=HfApi)

    def publish(self, *, private: bool, dry_run: bool) -> Publication:
        if not self._exists(private=private):
            if dry_run:
                return Publication(None, uploaded=sorted(self.files))
            self.api.create_repo(self.repo, repo_type="dataset", private=private or None, exist_ok=True)
        if self._is_tagged():
            return Publication(self._tagged_commit(), already_tagged=True)
        main = read_holdings(self.repo, self.benchmark)
        plan = self._plan(main)
        if dry_run:
            return plan
        commit = plan.commit or self._commit(plan, main.commit)
        # Checked before the tag too: a tag is never moved, so it must not land on a faulty commit.
        if faults := self._differences(commit):
            raise MultiLcbError(
                f"{self.repo}: commit {commit} is not tagged, as it differs from the build: {faults}"
            )
        self._tag(commit)
        tagged = self._tagged_commit()
        if (head := hub.commit_of(self.repo, "main")) != commit:
            log.warning("someone else has since committed %s to main; %s holds this build", head, self.tag)
        return replace(plan, commit=tagged)

    def _exists(self, *, private: bool) -> bool:
        try:
            with hub.explaining_errors(self.repo, "main"):
                is_private = self.api.dataset_info(self.repo).private
        except hub.NotOnHubError:
            return False
        if private and not is_private:
            raise InputError(f"{self.repo} exists and is public. Make it private in its settings first.")
        return True

    def _is_tagged(self) -> bool:
        refs = self.api.list_repo_refs(self.repo, repo_type="dataset")
        if any(branch.name == self.tag for branch in refs.branches):
            raise InputError(f"{self.repo} has a branch named {self.tag}: choose another tag")
        return any(tag.name == self.tag for tag in refs.tags)

    def _tagged_commit(self) -> str:
        commit = hub.commit_of(self.repo, self.tag)
        if faults := self._differences(commit):
            raise InputError(
                f"{self.repo}@{self.tag} exists and holds other content: {faults}. "
                "A tag is never moved: publish under a new one."
            )
        return commit

    def _plan(self, main: Holdings) -> Publication:
        """List what it takes to turn `main` into this release. Other people's files stay."""
        upload = self._lacking_from(main.files)
        edited = [name for name in upload if name in main.files and not main.is_from_a_release(name)]
        if edited and self.overwrite != main.commit:
            raise InputError(
                f"{self.repo}: nothing was published, as it would replace what someone has added or edited "
                f"on main: {named(edited, _MOST_NAMED)}. Save what you want to keep. Then pass "
                f"`--overwrite {main.commit}`, or set publish.overwrite in params.yaml to that commit."
            )
        delete = sorted(filter(main.is_from_a_release, main.files.keys() - self.files.keys()))
        return Publication(None if upload or delete else main.commit, uploaded=upload, deleted=delete)

    def _lacking_from(self, remote: Mapping[str, hub.RemoteFile]) -> list[str]:
        """List the release's files that are missing there, or have other content."""
        return sorted(
            name
            for name, local in self.files.items()
            if name not in remote or not remote[name].matches(local.path, local.sha256)
        )

    def _differences(self, commit: str) -> str:
        return named(self._lacking_from(hub.list_files(self.repo, commit)), _MOST_NAMED)

    def _commit(self, plan: Publication, parent: str) -> str:
        log.info("%s: uploading %d files, deleting %d", self.repo, len(plan.uploaded), len(plan.deleted))
        operations: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(name, self.files[name].path) for name in plan.uploaded),
            *(CommitOperationDelete(name, is_folder=False) for name in plan.deleted),
        ]
        try:
            return self.api.create_commit(
                self.repo,
                operations,
                commit_message=f"Release {self.tag}",
                repo_type="dataset",
                parent_commit=parent,
            ).oid
        except HfHubHTTPError as error:
            if error.response.status_code != 412:
                raise
            raise MultiLcbError(
                f"{self.repo}: someone else committed to main after {parent}, so nothing was published. "
                "Publish again: their changes are kept."
            ) from error
        except ValueError as error:  # the client's word for a rejected card
            raise MultiLcbError(
                f"{self.repo}: nothing was published: {error} ({error.__cause__ or 'no further detail'})"
            ) from error

    def _tag(self, commit: str) -> None:
        try:
            self.api.create_tag(self.repo, tag=self.tag, revision=commit, repo_type="dataset")
        except HfHubHTTPError as error:
            # Someone was faster. The check that follows says whether they tagged the same content.
            if error.response.status_code != 409:
                raise
