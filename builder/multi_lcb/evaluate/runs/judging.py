"""Judges a run's attempts, those at hand and those still to come, and saves each verdict as it arrives."""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from queue import SimpleQueue

from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.libraries import with_recorded_libraries
from multi_lcb.evaluate.runs.rules import Judging, RunRules
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.time_factor import limits_on_host
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.allowance import Allowance
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.runs import Key
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Grading, Mark, Verdict
from multi_lcb.store.results import ResultOutline
from multi_lcb.support.progress import track
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

Events = SimpleQueue[Attempt | Future[Grading] | Exception]
Errors = dict[Mark, list[Key]]

_NEAR_THE_TIME_LIMIT = 0.75


def judge_attempts(
    run: Run,
    questions: Questions,
    how: Judging,
    ready: Sequence[Attempt],
    to_come: Sequence[Key] = (),
    events: Events | None = None,
) -> None:
    """Judge what `ready` lacks, and the attempts `to_come`, which other threads will put into `events`."""
    settings = how.settings
    planned = [*(attempt.key for attempt in ready), *to_come]
    with Engine(with_recorded_libraries(settings, run, planned)) as engine:
        rules = RunRules(run, questions, engine.rules, planned, how.max_tests)
        backlog = rules.backlog(ready)
        unjudged = [*(attempt.key for attempt in backlog.attempts), *to_come]
        if unjudged:
            engine.prepare(key.language for key in unjudged)
            factor = engine.rules.time_factor if settings.limits.cpu_seconds is None else 1.0
            run.record_host(engine.host, time_factor=factor)
            if factor > 1:
                log.info("Default time limits are multiplied by %g for this host's speed", factor)
        rules.adopt(backlog)
        gradings = _gradings(
            engine, questions, how.max_tests, backlog.attempts, events or SimpleQueue(), len(to_come)
        )
        for attempt, grading in track(gradings, "judging", len(unjudged)):
            run.results.append(attempt.result(grading, rules.digest_of(attempt.key), how.max_tests))


def finish(run: Run, questions: Questions, order: Iterable[Key], settings: JudgeSettings) -> int:
    """Put the results in order, say what they hold, and return the exit status."""
    run.results.tidy(order)
    verdicts: Counter[Verdict] = Counter()
    errors: Errors = {}
    near, runtimes = 0, load_runtimes(settings.runtime_folders)
    for result in run.results.outlines():
        if task := questions.tasks.get(result.key.question_id):
            runtime = runtimes.find(result.key.language)
            allowance = runtime.allowance if runtime else Allowance()
            factor = run.record.time_factor or 1
            limits = limits_on_host(task, allowance, settings.limits, factor)
            near += _came_near_the_time_limit(result, task, limits, factor)
        verdicts[result.verdict] += 1
        if result.error:
            errors.setdefault(result.error, []).append(result.key)
    run.record_end(near_time_limit=near)
    summary = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    log.info("%s: %s", run.results.path, summary)
    if near:
        log.info("%s came within a quarter of the time limit", counted(near, "verdict"))
    warn_of_errors(errors)
    return 1 if errors else 0


def warn_of_errors(errors: Errors) -> None:
    """Log the first causes of errors. Each is quoted, as it may hold control characters."""
    for error, keys in list(errors.items())[:10]:
        log.warning("%s for %s: %r", error.verdict, named(list(map(str, keys))), error.detail[:300])
    if total := sum(map(len, errors.values())):
        log.warning("%s left out of the score; the same command tries again", counted(total, "error"))


def _came_near_the_time_limit(result: ResultOutline, task: Task, limits: TaskLimits, factor: float) -> bool:
    """Whether a program ended in the last quarter of its time. One that the limit ended does not count."""
    allowed = task.grader.time_allowed(limits.cpu_seconds, factor)
    return result.verdict is not Verdict.TIME_LIMIT and result.cpu_seconds >= _NEAR_THE_TIME_LIMIT * allowed


def _gradings(
    engine: Engine,
    questions: Questions,
    max_tests: int | None,
    ready: Sequence[Attempt],
    events: Events,
    to_come: int,
) -> Iterator[tuple[Attempt, Grading]]:
    waiting = deque(ready)
    running: dict[Future[Grading], Attempt] = {}
    while waiting or running or to_come:
        if waiting and len(running) < engine.capacity:
            attempt = waiting.popleft()
            if attempt.without_code:
                yield attempt, Grading((), attempt.without_code)
            else:
                future = engine.submit(attempt.job(questions.tests_of(attempt.task), max_tests))
                running[future] = attempt
                future.add_done_callback(events.put)
            continue
        event = events.get()
        if isinstance(event, Exception):
            raise event
        if isinstance(event, Attempt):
            waiting.append(event)
            to_come -= 1
        else:
            yield running.pop(event), event.result()
