"""The one fingerprint of all that can change a verdict. See docs/reference/judging.md.

Left out is what only changes an installation or its speed: comments, a runtime's fast paths, back
ends and workers. The code that counts is found from imports.
"""

from collections.abc import Iterable
from functools import cache, cached_property, partial
from typing import Any

from multi_lcb.judge.additions import install_addition
from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.jobs import GradingJob, Job
from multi_lcb.judge.sandbox import base
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.time_factor import chosen_factor, limits_on_host, time_factor
from multi_lcb.judge.toolchains.toolchain import Toolchain, Toolchains
from multi_lcb.model.allowance import Allowance
from multi_lcb.model.fingerprint import Fingerprint
from multi_lcb.model.limits import TaskLimits
from multi_lcb.support.code_digests import digest_code, digest_function
from multi_lcb.support.files import sha256_json, sha256_text


def fingerprint(toolchains: Iterable[Toolchain], built_ins: Iterable[BuiltIn[Any]] = ()) -> Fingerprint:
    """Return the fingerprint of the judge with these toolchains and built-in checkers."""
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
        self.toolchains = Toolchains(
            settings.runtime_folders,
            settings.libraries,
            installer,
            settings.sandbox,
            settings.reference_libraries,
        )
        self.limits = settings.limits

    def toolchains_of(self, job: Job[Any]) -> list[Toolchain]:
        languages = [job.program.language, *(asset.language for asset in job.task.assets)]
        return [self.toolchains.get(language, job.task.libraries) for language in dict.fromkeys(languages)]

    @cached_property
    def time_factor(self) -> float:
        """What default time limits are multiplied by. A cluster sets it to that of its slowest worker."""
        return time_factor()

    def limits_of(self, job: Job[Any]) -> TaskLimits:
        """Return the limits that the job runs under on this host."""
        return limits_on_host(job.task, self._allowance_of(job), self.limits, self.time_factor)

    def stated_limits_of(self, job: Job[Any]) -> TaskLimits:
        """Return the job's limits before any stretching. They are the same on every host."""
        return job.task.limits_in(self._allowance_of(job), self.limits)

    def fingerprint_of(self, job: Job[Any]) -> Fingerprint:
        return fingerprint(self.toolchains_of(job), job.built_ins)

    def digest_of(self, job: Job[Any]) -> str:
        """Digest all but the program that decides a job's result, the job's own code included."""
        # A measured factor only makes hosts alike, so it is left out. A chosen one is a rule like a limit.
        limits = (self.stated_limits_of(job), chosen_factor())
        return sha256_text(repr((self.fingerprint_of(job), digest_code(type(job)), job.rules, limits)))

    def _allowance_of(self, job: Job[Any]) -> Allowance:
        return self.toolchains.runtimes.get(job.program.language).allowance


@cache
def _judge_digest() -> str:
    return sha256_json([digest_code(GradingJob), base.digest()])
