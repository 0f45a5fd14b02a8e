"""Writes a dataset's gradable tasks back as problem rows."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from multi_lcb.benchmarks.interface import Exports
from multi_lcb.benchmarks.own.functions import as_call
from multi_lcb.benchmarks.own.row_entries import renumbered
from multi_lcb.model.credits import Credits
from multi_lcb.model.graders import Checker, Interactor
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.store.dataset import Dataset
from multi_lcb.store.jsonrows import write_rows
from multi_lcb.support import records
from multi_lcb.support.documents import Format
from multi_lcb.support.progress import track
from multi_lcb.support.records import JsonObject
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

_FILE = "problems.jsonl"
_ROW_FORMAT = Format("own-row", JsonObject, "A problem row", private=True)


def row_file(dataset: Dataset) -> Exports:
    """Return the function that writes the rows, and warn of the tasks that are left out."""
    tasks = list(dataset.tasks.values())
    kept = [task for task in tasks if task.gradable]
    if left_out := [task.question_id for task in tasks if not task.gradable]:
        log.warning("%s left out, not gradable: %s", counted(len(left_out), "task"), named(left_out))

    def rows() -> Iterator[JsonObject]:
        for task in track(kept, "export", len(kept)):
            yield _row(dataset, task, [test for test in dataset.tests(task) if not test.excluded])

    def write(path: Path) -> int:
        return write_rows(path, rows(), _ROW_FORMAT)

    return {_FILE: write}


def _row(dataset: Dataset, task: Task, tests: Sequence[Test]) -> JsonObject:
    credits = task.credits or Credits()
    facts: JsonObject = {
        "question_id": task.question_id,
        "question_title": task.question_title,
        "statement": task.question_content,
        "starter_code": task.starter_code,
        "platform": task.platform,
        "contest_id": task.contest_id,
        "contest_date": task.contest_date,
        "difficulty": task.difficulty,
        "authors": list(credits.authors),
        "source": credits.source,
        "source_url": credits.source_url,
        "rights_owner": credits.rights_owner,
        "license": credits.licence,
        "function": task.signature.function if task.signature else None,
    }
    return (
        {key: value for key, value in facts.items() if value} | _limits(task) | _testing(dataset, task, tests)
    )


def _limits(task: Task) -> JsonObject:
    if task.own_limits:
        return {"time_limit": task.limits.cpu_seconds, "memory_limit": task.limits.memory_mb}
    given = task.limits.as_overrides(()).given
    return {"limits": given} if given else {}


def _testing(dataset: Dataset, task: Task, tests: Sequence[Test]) -> JsonObject:
    """Return the keys that give the tests, and say how an output is graded."""
    checker, interactor = task.grader.checker, task.grader.interactor
    listed = [_test(task, test) for test in tests]
    keys: JsonObject = {"interactor": _program(dataset, task, interactor, tests)} if interactor else {}
    if checker.program or checker.is_kattis_default:
        return keys | {"checker": _program(dataset, task, checker, tests), "tests": listed}
    names = ("ignore_case", "any_order", "exact")
    keys |= {name: True for name in names if getattr(checker, name)}
    if checker.integers_exact:
        return keys | _as_its_training_set(checker, listed)
    if checker.tolerance is not None:
        keys |= {"tolerance": checker.tolerance, "absolute": checker.absolute}
    return keys | {"tests": listed}


def _test(task: Task, test: Test) -> JsonObject:
    given, answer = as_call(test, task.signature) if task.signature else (test.input, test.output)
    return {"input": given, "output": answer, "public": test.public}


def _as_its_training_set(checker: Checker, tests: list[JsonObject]) -> JsonObject:
    """No key gives a training set's comparison of decimals. The shape of its tests does."""
    if checker.least_error is not None:
        return {"tests": [test | {"type": "stdin_stdout"} for test in tests]}
    if not checker.tolerance:
        return {"tests": [test | {"testtype": "stdin"} for test in tests]}
    return {
        key: {
            side: [test[side] for test in tests if test["public"] == public] for side in ("input", "output")
        }
        for key, public in (("public_tests", True), ("private_tests", False))
    }


def _program(dataset: Dataset, task: Task, jury: Checker | Interactor, tests: Sequence[Test]) -> JsonObject:
    keys: JsonObject = {"convention": jury.convention}
    if jury.program:
        main = task.asset(jury.program)
        keys |= {"language": main.language, "name": main.name, "code": main.source}
        files = [{"name": name, "code": task.asset(name).source} for name in jury.files]
        files += [{"name": each.name, "code": dataset.header(each).decode()} for each in jury.headers]
        keys |= {"files": files} if files else {}
    if groups := renumbered(jury.groups, tests):
        keys["groups"] = [records.dump(group) for group in groups]
    return keys
