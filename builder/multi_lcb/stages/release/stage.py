"""The stage that publishes a build, once params.yaml names a repository and a tag."""

import logging

from multi_lcb.stages.settings import BuildSettings

log = logging.getLogger(__name__)


def publish_if_asked(settings: BuildSettings) -> None:
    asked, receipt = settings.publishing, settings.work_folder / "publish" / "receipt.json"
    if asked is None:
        return
    receipt.parent.mkdir(exist_ok=True)
    receipt.unlink(missing_ok=True)
    if not (asked.repo and asked.tag):
        log.info("publish: off until params.yaml names a repo and a tag")
        return
    from multi_lcb.stages.release.publish import publish  # the Hub's client is slow to import

    options = {"private": asked.private, "allow_sample": asked.allow_sample}
    publish(settings.out, asked.repo, asked.tag, receipt=receipt, **options)
