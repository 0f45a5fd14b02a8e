"""The stage that publishes a build, once params.yaml names a repository and a tag."""

import logging
import os

from multi_lcb.stages.release.tags import RECEIPT_FORMAT
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store import hub
from multi_lcb.support.errors import MultiLcbError
from multi_lcb.support.files import write_text

log = logging.getLogger(__name__)

# `dvc exp run` sets it for every stage, in the workspace, in a temporary folder and from the queue.
_IN_AN_EXPERIMENT = "DVC_EXP_BASELINE_REV"
_RECEIPT, _STATUS = "publish/receipt.json", "publish/status.txt"


def publish_if_asked(settings: BuildSettings) -> None:
    asked, work = settings.publish, settings.work_folder
    if not (asked.repo and asked.tag):
        status = "off until params.yaml names a repo and a tag"
    elif _IN_AN_EXPERIMENT in os.environ:
        status = "an experiment is never published. To publish this build, run `dvc repro -sf publish`."
    else:
        from multi_lcb.stages.release.publish import publish  # the Hub's client is slow to import

        done = publish(
            settings.out,
            asked.repo,
            asked.tag,
            private=asked.private,
            allow_sample=asked.allow_sample,
            allow_unlicensed=asked.allow_unlicensed,
            refuse=asked.refuse,
            overwrite=asked.overwrite,
            source_url=asked.source_url,
            receipt=work / _RECEIPT,
        )
        status = f"{asked.repo}@{asked.tag} holds this build, at commit {done.commit}"
    log.info("publish: %s", status)
    write_text(work / _STATUS, f"{status}\n")


def will_publish(settings: BuildSettings) -> bool:
    return bool(settings.publish.repo and settings.publish.tag) and _IN_AN_EXPERIMENT not in os.environ


def tag_is_released(settings: BuildSettings) -> bool:
    """Tell whether the tag in params.yaml exists, by the last release's receipt or else by the Hub."""
    repo, tag, path = settings.publish.repo, settings.publish.tag, settings.work_folder / _RECEIPT
    if not (repo and tag):
        return False
    if path.exists():
        receipt = RECEIPT_FORMAT.load(path)
        if (receipt.repo, receipt.tag) == (repo, tag):
            return True
    if _IN_AN_EXPERIMENT in os.environ:
        return False
    try:
        return tag in hub.tags_of(repo)
    except MultiLcbError as error:  # a build needs no Hub, and publishing will name the fault
        log.info("cannot tell whether %s@%s exists: %s", repo, tag, error)
        return False
