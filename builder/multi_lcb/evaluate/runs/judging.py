"""Judges a run's attempts, those at hand and those still to come, and saves each verdict as it arrives."""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from queue import SimpleQueue

from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.rules import RunRules, with_recorded_libraries
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.runs import Key
from multi_lcb.model.task import TestSource
from multi_lcb.model.verdicts import Grading, Mark, Verdict
from multi_lcb.progress import track
from multi_lcb.wording import counted, named

log = logging.getLogger(__name__)

Events = SimpleQueue[Attempt | Future[Grading] | Exception]
Errors = dict[Mark, list[Key]]


def judge_attempts(
    run: Run,
    questions: Questions,
    settings: JudgeSettings,
    ready: Sequence[Attempt],
    to_come: Sequence[Key] = (),
    events: Events | None = None,
) -> None:
    """Judge what `ready` lacks, and the attempts `to_come`, which other threads will put into `events`."""
    planned = [*(attempt.key for attempt in ready), *to_come]
    with Engine(with_recorded_libraries(settings, run, planned)) as engine:
        rules = RunRules(run, questions, engine.rules, planned)
        backlog = rules.backlog(ready)
        unjudged = [*(attempt.key for attempt in backlog.attempts), *to_come]
        if unjudged:
            engine.prepare(key.language for key in unjudged)
            run.note(finished=False, sandbox=settings.sandbox, cold=settings.cold)
        rules.adopt(backlog)
        gradings = _gradings(
            engine, questions.dataset, backlog.attempts, events or SimpleQueue(), len(to_come)
        )
        for attempt, grading in track(gradings, "judging", len(unjudged)):
            run.results.append(attempt.result(grading, rules.digest_of(attempt.key)))


def finish(run: Run, order: Iterable[Key]) -> int:
    """Put the results in order, say what they hold, and return the exit status."""
    run.results.tidy(order)
    verdicts: Counter[Verdict] = Counter()
    errors: Errors = {}
    for result in run.results.rows():
        verdicts[result.verdict] += 1
        if not result.verdict.scored:
            errors.setdefault(Mark(result.verdict, result.detail), []).append(result.key)
    run.note(finished=len(run.results) >= run.record.expected)
    summary = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    log.info("%s: %s", run.results.path, summary)
    warn_of_errors(errors)
    return 1 if errors else 0


def warn_of_errors(errors: Errors) -> None:
    """The cause is quoted, as it may hold control characters."""
    for error, keys in list(errors.items())[:10]:
        log.warning("%s for %s: %r", error.verdict, named(list(map(str, keys))), error.detail[:300])
    if total := sum(map(len, errors.values())):
        log.warning("%s left out of the score; the same command tries again", counted(total, "error"))


def _gradings(
    engine: Engine, tests: TestSource | None, ready: Sequence[Attempt], events: Events, to_come: int
) -> Iterator[tuple[Attempt, Grading]]:
    waiting = deque(ready)
    running: dict[Future[Grading], Attempt] = {}
    while waiting or running or to_come:
        if waiting and len(running) < engine.capacity:
            attempt = waiting.popleft()
            if attempt.without_code:
                yield attempt, Grading((), attempt.without_code)
            else:
                future = engine.submit(attempt.job(tests))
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
