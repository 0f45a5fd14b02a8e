"""Judges a run's programs, those at hand and those still to come, and saves each verdict as it arrives."""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import asdict
from queue import SimpleQueue
from typing import Any

from multi_lcb.evaluate.attempts import Key, Program
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.journal import key_of
from multi_lcb.judge.engine import Executor, open_executor
from multi_lcb.judge.graders.script import SUITE_LANGUAGE
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.verdicts import Verdict
from multi_lcb.progress import track
from multi_lcb.store.dataset import Dataset
from multi_lcb.store.jsonrows import Row
from multi_lcb.wording import counted, named

log = logging.getLogger(__name__)

Events = SimpleQueue[Program | Future[Any] | Exception]


def limits_of(settings: JudgeSettings) -> dict[str, Any]:
    return {"limits": asdict(settings.limits)}


def still_to_judge(run: Run, programs: Sequence[Program]) -> list[Program]:
    """The programs without a saved verdict of their own. An error is no verdict."""
    saved = {key_of(row): row.get("program_sha256") for row in run.results.rows() if _scored(row)}
    pending = [program for program in programs if saved.get(program.key) != program.sha256]
    if changed := [str(program.key) for program in pending if program.key in saved]:
        log.warning("judging again, as the program has changed: %s", named(changed))
    if done := len(programs) - len(pending):
        log.info("%s already in %s", counted(done, "verdict"), run.results.path)
    return pending


def grade(
    run: Run,
    questions: Questions,
    settings: JudgeSettings,
    languages: Iterable[str],
    ready: Sequence[Program],
    events: Events | None = None,
    to_come: int = 0,
) -> None:
    """Judge `ready`, and the `to_come` programs that other threads will put into `events`."""
    needed = list(dict.fromkeys([*languages, *([] if questions.dataset else [SUITE_LANGUAGE])]))
    with open_executor(settings, needed) as executor:
        run.settle({"toolchains": executor.toolchains})
        run.note(sandbox=settings.sandbox, cold=settings.cold)
        rows = _result_rows(executor, questions.dataset, ready, events or SimpleQueue(), to_come)
        for row in track(rows, "judging", len(ready) + to_come):
            run.results.append(row)


def finish(run: Run, order: Iterable[Key]) -> int:
    """Put the results in order, say what they hold, and return the exit status."""
    run.results.tidy(order)
    verdicts: Counter[str] = Counter()
    errors: dict[tuple[str, str], list[str]] = {}
    for row in run.results.rows():
        verdicts[row["verdict"]] += 1
        if not _scored(row):
            errors.setdefault((row["verdict"], row["detail"]), []).append(str(key_of(row)))
    run.note(finished=len(run.results) >= run.record["expected"])
    summary = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    log.info("%s: %s", run.results.path, summary)
    warn_of_errors(errors)
    return 1 if errors else 0


def warn_of_errors(errors: dict[tuple[str, str], list[str]]) -> None:
    """Name the rows of each (verdict, cause). The cause is quoted, as it may hold control characters."""
    for (verdict, cause), rows in list(errors.items())[:10]:
        log.warning("%s for %s: %r", verdict, named(rows), cause[:300])
    if total := sum(map(len, errors.values())):
        log.warning("%s left out of the score; the same command tries again", counted(total, "error"))


def _scored(row: Row) -> bool:
    return Verdict(row["verdict"]).scored


def _result_rows(
    executor: Executor, dataset: Dataset | None, ready: Sequence[Program], events: Events, to_come: int
) -> Iterator[Row]:
    waiting = deque(ready)
    running: dict[Future[Any], Program] = {}
    while waiting or running or to_come:
        if waiting and len(running) < executor.capacity:
            program = waiting.popleft()
            if program.settled:
                yield program.result_row(program.settled)
            else:
                future = executor.submit(program.job(dataset))
                running[future] = program
                future.add_done_callback(events.put)
            continue
        event = events.get()
        if isinstance(event, Exception):
            raise event
        if isinstance(event, Program):
            waiting.append(event)
            to_come -= 1
        else:
            yield running.pop(event).result_row(event.result())
