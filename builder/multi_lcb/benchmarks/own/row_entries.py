"""Makes an entry of a problem row: a row that brings its tests, with a statement and perhaps solutions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import UTC, date, datetime

from multi_lcb.benchmarks.own.cells import as_json, is_blank, parse_value, without_nulls
from multi_lcb.benchmarks.own.entry import FAILS, PASSES, Entry, FiledSolution, absence_of
from multi_lcb.benchmarks.own.functions import as_stdin_task
from multi_lcb.benchmarks.own.keys import brings_tests
from multi_lcb.benchmarks.own.problem import OwnTask, read_problem
from multi_lcb.benchmarks.unstored import TaskWithTests, set_aside
from multi_lcb.judge.toolchains import drivers
from multi_lcb.judge.toolchains.runtime import Runtimes
from multi_lcb.model.credits import Credits
from multi_lcb.model.graders import GroupRules, InteractiveGrader, ScriptGrader, TestsGrader
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_text

_Row = Mapping[str, object]

# Ours comes first. The others are the names in training sets.
_IDS = ("question_id", "task_id", "problem_id", "id")
_STATEMENTS = ("statement", "question_content", "question", "problem")
_YEAR_FIRST = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?!\d)|\d{8}$")
_UNIX_TIME = re.compile(r"(\d{9,10}?)(\d{3})?(\.\d+)?")  # pandas writes dates to JSON in milliseconds
_SPELLINGS = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")


@dataclass(frozen=True)
class GivenSolution:
    language: str
    code: str
    passes: bool = True
    """False for a solution that is known to be wrong."""


SOLUTION_FORMAT = Format("own-solution", GivenSolution, "One of the `solutions` of a problem row")


def id_of(row: _Row) -> str:
    """Return a row's id. One that gives none is named by a digest of its statement."""
    given = next(filter(None, (_text(row, key) for key in _IDS)), "")
    return " ".join(given.split()) or f"problem-{sha256_text(statement_of(row))[:16]}"


def unreadable(question_id: str, reason: str) -> Entry:
    """Make the entry of a row of which nothing can be kept."""
    return Entry(set_aside(Task(question_id=question_id, grader=TestsGrader()), _storable(reason)))


def read_row(row: _Row, question_id: str, where: str, runtimes: Runtimes) -> Entry:
    """Read a problem row. One that cannot be read is set aside, with the reason."""
    try:
        return _entry(row, question_id, where, runtimes)
    except InputError as error:
        return unreadable(question_id, str(error))


def as_stored(task: Task) -> Task:
    """Drop what only an `OwnTask` has, since a dataset has no column for it."""
    return Task(**{field.name: getattr(task, field.name) for field in fields(Task) if field.init})


def renumbered(groups: Sequence[GroupRules], tests: Sequence[Test]) -> tuple[GroupRules, ...]:
    """Name each group's tests by their places in `tests`. A group that has none of them is dropped."""
    places = {test.index: place for place, test in enumerate(tests)}
    moved = [replace(group, tests=tuple(places[i] for i in group.tests if i in places)) for group in groups]
    return tuple(new for new, old in zip(moved, groups, strict=True) if new.tests or not old.tests)


def _in_running_order(task: Task, tests: Sequence[Test]) -> TaskWithTests:
    """Number the tests as they are run, with the public ones first, which is how a dataset holds them."""
    grader = task.grader
    assert not isinstance(grader, ScriptGrader)
    grader = replace(grader, checker=replace(grader.checker, groups=renumbered(grader.checker.groups, tests)))
    if isinstance(grader, InteractiveGrader):
        groups = renumbered(grader.interactor.groups, tests)
        grader = replace(grader, interactor=replace(grader.interactor, groups=groups))
    numbered = [replace(test, index=index) for index, test in enumerate(tests)]
    return TaskWithTests(replace(task, grader=grader), numbered)


def _entry(row: _Row, question_id: str, where: str, runtimes: Runtimes) -> Entry:
    statement = statement_of(row).replace("\r\n", "\n")
    if not statement.strip():
        raise InputError(f"{where}: statement: the row needs one, as text")
    if not brings_tests(row, has_dataset=False):
        raise InputError(f"{where}: tests: the row has none")
    problem, review = read_problem(row, where), list[str]()
    given = problem.task
    assert isinstance(given, OwnTask)
    for key, text in [("statement", statement), *((asset.name, asset.source) for asset in given.assets)]:
        if _storable(text) != text:
            raise InputError(f"{where}: {key}: it holds half of a surrogate pair, or is not UTF-8")
    task = replace(
        given,
        question_id=question_id,
        question_title=_text(row, "question_title"),
        question_content=statement,
        statement=statement,
        starter_code=_text(row, "starter_code"),
        platform=_text(row, "platform") or None,
        contest_id=_text(row, "contest_id") or None,
        contest_date=_date(row.get("contest_date"), review),
        difficulty=_text(row, "difficulty") or None,
    )
    solutions = tuple(_solutions(row, task, runtimes, review))
    found = replace(_in_running_order(task, problem.held), review=review)
    if task.function:
        found = as_stdin_task(found, task.function)
    return Entry(found, solutions, _credits(row))


def statement_of(row: _Row) -> str:
    """Return a row's statement, or no text if it has none."""
    return next((text for key in _STATEMENTS if isinstance(text := row.get(key), str) and text.strip()), "")


def _text(row: _Row, key: str) -> str:
    """Read a short text. A data frame may have made a number of it."""
    value = row.get(key)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return (
        "" if is_blank(value) or not isinstance(value, str | int | float) else _storable(str(value).strip())
    )


def _storable(text: str) -> str:
    """JSON can hold half of a surrogate pair, and Parquet cannot."""
    return text.encode(errors="replace").decode()


def _date(value: object, review: list[str]) -> str | None:
    if is_blank(value):
        return None
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    if _YEAR_FIRST.match(text):
        with suppress(ValueError):
            datetime.fromisoformat(dashed := text.replace("/", "-"))
            return date.fromisoformat(text).isoformat() if text.isdigit() else dashed
    if unix_time := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix_time[1]), UTC).date().isoformat()
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", " "), spelling).date().isoformat()
    review.append(f"it has no date, since its contest_date {text[:60]!r} is not one such as 2026-03-14")
    return None


def _credits(row: _Row) -> Credits:
    given = row.get("authors")
    names = given if isinstance(given, list) else [given]
    return Credits(
        authors=tuple(_storable(name.strip()) for name in names if isinstance(name, str) and name.strip()),
        source=_text(row, "source"),
        source_url=_text(row, "source_url"),
        rights_owner=_text(row, "rights_owner"),
        licence=_text(row, "license") or _text(row, "licence"),
    )


def _solutions(row: _Row, task: OwnTask, runtimes: Runtimes, review: list[str]) -> Iterator[FiledSolution]:
    """Yield the solutions that can be run. Each of the others gets a note in `review`."""
    try:
        listed = _listed(row.get("solutions"))
    except InputError as error:
        review.append(f"no solution was run: {error}")
        return
    for index, given in enumerate(listed):
        try:
            yield _solution(given, f"solutions.{index}", task, runtimes)
        except InputError as error:
            review.append(f"a solution was not run: {_storable(str(error))}")


def _listed(cell: object) -> list[object]:
    if is_blank(cell):
        return []
    value = parse_value(cell, "solutions") if isinstance(cell, str) else as_json(cell, "solutions")
    if not isinstance(value, list):
        raise InputError('solutions: give a list of {"language", "code"}')
    return value


def _solution(document: object, name: str, task: OwnTask, runtimes: Runtimes) -> FiledSolution:
    if isinstance(document, str):  # APPS and TACO list Python programs
        document = {"language": "python", "code": document}
    given = SOLUTION_FORMAT.parse(without_nulls(document), name)
    if (runtime := runtimes.find(given.language)) is None:
        raise InputError(f"{name}: there is no language {given.language!r}")
    if absence := absence_of(runtime):
        raise InputError(f"{name}: this machine lacks {absence}")
    code = _storable(given.code)
    if task.function:
        try:
            drivers.require_driver(runtime, task.function)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    elif task.training_imports:
        code = drivers.with_training_imports(runtime, code)
    return FiledSolution(name, runtime.name, code, PASSES if given.passes else FAILS)
