"""The one fingerprint of all that can change a verdict. See docs/judge.md.

Left out is what only changes an installation or its speed: comments, short cuts, back ends, workers.
"""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from multi_lcb.code_digests import digest_below, digest_function
from multi_lcb.files import sha256_json, sha256_text
from multi_lcb.judge.additions import install_addition
from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.jobs import Job
from multi_lcb.judge.sandbox import base
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.toolchain import Toolchain, Toolchains
from multi_lcb.model.fingerprint import Fingerprint
from multi_lcb.model.limits import Limits
from multi_lcb.resources import PACKAGE

_DECIDING_CODE = (
    "judge/checkers/*.py",
    "judge/graders/*.py",
    "judge/jobs.py",
    "judge/policy.py",
    "judge/sandbox/container.py",
    "judge/sandbox/runner.py",
    "judge/sandbox/shared.py",
    "judge/sandbox/short_cuts.py",
    "judge/sandbox/streams.py",
    "judge/scores.py",
    "judge/toolchains/layout.py",
)


def fingerprint(toolchains: Iterable[Toolchain], built_ins: Iterable[BuiltIn[Any]] = ()) -> Fingerprint:
    return Fingerprint(
        judge=_judge_digest(),
        toolchains={toolchain.runtime.name: toolchain.verdict_digest for toolchain in toolchains},
        checkers=dict(sorted({each.name: digest_function(each.function) for each in built_ins}.items())),
    )


class Rules:
    """What a job is judged under, with these settings and on this machine.

    It installs nothing, unless a package manager must say which versions it takes.
    """

    def __init__(self, settings: JudgeSettings) -> None:
        installer = partial(install_addition, settings.sandbox)
        self.toolchains = Toolchains(settings.runtime_folders, settings.libraries, installer)
        self.limits = settings.limits

    def toolchains_of(self, job: Job[Any]) -> list[Toolchain]:
        languages = [job.program.language, *(asset.language for asset in job.task.assets)]
        return [self.toolchains.get(language, job.task.libraries) for language in dict.fromkeys(languages)]

    def limits_of(self, job: Job[Any]) -> Limits:
        allowance = self.toolchains.runtimes.get(job.program.language).allowance
        return job.task.limits_in(allowance, self.limits)

    def fingerprint_of(self, job: Job[Any]) -> Fingerprint:
        return fingerprint(self.toolchains_of(job), job.built_ins)

    def digest_of(self, job: Job[Any]) -> str:
        """Two jobs with one program and one digest get one result."""
        return sha256_text(repr((self.fingerprint_of(job), job.rules, self.limits_of(job))))


@cache
def _judge_digest() -> str:
    return sha256_json([digest_below(PACKAGE, *_DECIDING_CODE), base.digest()])
