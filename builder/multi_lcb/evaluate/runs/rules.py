"""Keeps all of a run's verdicts under one set of rules: those of the command that writes to it now."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.evaluate.attempts import Attempt, with_facts_of
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.changes import SettingChange
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.libraries import refuse_other_libraries, warn_of_the_datasets_libraries
from multi_lcb.judge.fingerprint import Rules, fingerprint
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.time_factor import chosen_factor
from multi_lcb.judge.toolchains.toolchain import facts_by_language
from multi_lcb.model.limits import STANDARD_LIMITS, TaskLimits
from multi_lcb.model.runs import Key, Result
from multi_lcb.model.verdicts import Judgement, Verdict
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

_WITHDRAWN = Judgement(Verdict.HARNESS_ERROR, detail="the rules changed, and it is not yet judged again")


@dataclass(frozen=True)
class Judging:
    """How a command judges."""

    settings: JudgeSettings
    max_tests: int | None = None
    """For a quick run: how many tests count besides the public ones."""

    def __post_init__(self) -> None:
        if self.max_tests is not None and self.max_tests < 0:
            raise InputError(f"max_tests must be at least 0, not {self.max_tests}")

    @property
    def recorded_limits(self) -> TaskLimits:
        """Return the limits as run.json holds them: all four, with the standard value where none is given."""
        return STANDARD_LIMITS.overridden_by(self.settings.limits)


@dataclass
class Backlog:
    attempts: list[Attempt] = field(default_factory=list)
    """Those without a verdict of their own under the present rules. An error is no verdict."""
    outdated: list[Key] = field(default_factory=list)
    """Those of them that have one under other rules."""
    relabelled: list[Result] = field(default_factory=list)
    """Results that are still valid, with their task's facts, `reply_digest` and `max_tests` up to date."""


class RunRules:
    """The present rules for the tasks and languages that a run has, or is to get."""

    def __init__(
        self, run: Run, questions: Questions, rules: Rules, planned: Iterable[Key], max_tests: int | None
    ) -> None:
        self._max_tests = max_tests
        self._run, self._questions, self._runtimes = run, questions, rules.toolchains.runtimes
        cells = dict.fromkeys(key[:2] for key in (*planned, *sorted(run.results.keys)))
        jobs = {
            (task, language): model_job(questions.tasks[task], Program(language, ""), None, max_tests)
            for task, language in cells
            if task in questions.tasks and self._runtimes.find(language)
        }
        self._digests = {cell: rules.digest_of(job) for cell, job in jobs.items()}
        toolchains = [each for job in jobs.values() for each in rules.toolchains_of(job)]
        self._toolchains = facts_by_language(toolchains)
        self._fingerprint = replace(
            fingerprint((), {each for job in jobs.values() for each in job.built_ins}),
            toolchains={language: facts["sha256"] for language, facts in self._toolchains.items()},
        )
        recorded = run.record.fingerprint
        self._changes = recorded.differences(self._fingerprint) if recorded else []
        if run.record.max_tests != max_tests:
            self._changes.append("--max-tests")
        if run.record.time_factor and chosen_factor() not in (None, run.record.time_factor):
            self._changes.append("the time factor")
        refuse_other_libraries(run, rules.toolchains, self._toolchains)
        warn_of_the_datasets_libraries(
            questions, rules.toolchains, sorted({language for _, language in jobs})
        )
        self._chosen_limits = rules.limits
        self._refuse_other_limits(rules, jobs.values())

    def digest_of(self, key: Key) -> str:
        return self._digests[key.question_id, key.language]

    def backlog(self, attempts: Sequence[Attempt]) -> Backlog:
        """Find what is left to judge among these attempts, and among the saved results besides them."""
        unjudged = {attempt.key: attempt for attempt in attempts}
        others, outdated, changed, relabelled = [], [], [], []
        for result in self._run.results.rows():
            key = result.key
            if key[:2] not in self._digests:
                self._refuse_if_rules_changed(result)
            elif result.fingerprint != self.digest_of(key):
                if result.verdict.scored:
                    outdated.append(key)
                if key not in unjudged and result.verdict is not Verdict.MODEL_ERROR:
                    task, runtime = self._questions.tasks[key.question_id], self._runtimes.get(key.language)
                    others.append(Attempt.behind(result, task, runtime))
            elif (attempt := unjudged.get(key)) and result.program_sha256 != attempt.sha256:
                if result.verdict.scored:
                    changed.append(str(key))
            elif result.verdict.scored:
                digest = unjudged.pop(key).reply_digest if attempt else result.reply_digest
                current = replace(result, reply_digest=digest, max_tests=self._max_tests)
                current = with_facts_of(self._questions.tasks[key.question_id], current)
                if current != result:
                    relabelled.append(current)
        self._announce(outdated, changed, done=len(attempts) - len(unjudged))
        return Backlog([*unjudged.values(), *others], outdated, relabelled)

    def _announce(self, outdated: list[Key], changed: list[str], done: int) -> None:
        if outdated:
            cause = ", ".join(self._changes) or "the tasks' tests or graders"
            log.warning(
                "judging %s again, as the rules have changed: %s", counted(len(outdated), "result"), cause
            )
        if changed:
            log.warning("judging again, as the program has changed: %s", named(changed))
        if done:
            log.info("%s already in %s", counted(done, "verdict"), self._run.results.path)

    def adopt(self, backlog: Backlog) -> None:
        """Take back every outdated verdict before the first new one is saved, so that a stop mixes none.

        Its row keeps the program, by which any later command can judge it again.
        """
        results, record = self._run.results, self._run.record
        for result in filter(None, map(results.get, backlog.outdated)):
            if result.code:
                results.append(replace(result, **vars(_WITHDRAWN), fingerprint=None, suite=None))
        for result in backlog.relabelled:
            results.append(result)
        toolchains = record.toolchains | self._toolchains
        digests = {language: facts["sha256"] for language, facts in toolchains.items()}
        adopted = replace(self._fingerprint, toolchains=digests)
        self._run.record_rules(adopted, toolchains, self._chosen_limits, self._max_tests)

    def _refuse_other_limits(self, rules: Rules, jobs: Iterable[GradingJob]) -> None:
        """Refuse a judged run if a limit is now given that was not, or the reverse.

        The values are the same as the run's, so this matters only to a task with limits of its own.
        """
        before = self._run.record.chosen_limits
        for job in jobs:
            allowance = self._runtimes.get(job.program.language).allowance
            if job.task.limits_in(allowance, before) != rules.stated_limits_of(job):
                self._run.refuse_if_judged(
                    SettingChange("limits_given", list(before.given), list(rules.limits.given))
                )
                return

    def _refuse_if_rules_changed(self, result: Result) -> None:
        """Refuse a verdict under old rules if this command lacks the task or language to judge it again."""
        if self._changes and result.verdict.scored:
            raise InputError(
                f"{self._run.folder} was judged under other rules ({', '.join(self._changes)}), and "
                f"{result.key} cannot be judged again: this command lacks its task or its --runtime. "
                "Add that, or give another --out."
            )
