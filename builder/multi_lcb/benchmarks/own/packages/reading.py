"""Makes an entry of a problem package, or sets it aside with the reason."""

from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

from multi_lcb.benchmarks.own.entry import Entry
from multi_lcb.benchmarks.own.packages import grading
from multi_lcb.benchmarks.own.packages.config import PackageConfig, read_config
from multi_lcb.benchmarks.own.packages.data import read_test_data
from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.finding import Package, find_packages
from multi_lcb.benchmarks.own.packages.full_marks import Needed
from multi_lcb.benchmarks.own.packages.input_validation import InputFindings, validate_inputs
from multi_lcb.benchmarks.own.packages.solutions import read_solutions
from multi_lcb.benchmarks.own.packages.statement import is_shown, read_statement
from multi_lcb.benchmarks.own.packages.time_limit import with_derived_limit
from multi_lcb.benchmarks.unstored import TaskWithTests, set_aside
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.model.credits import Credits
from multi_lcb.model.graders import TestsGrader
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test

if TYPE_CHECKING:
    from multi_lcb.judge.engine import Engine

__all__ = ["Package", "find_packages", "read_package"]

_UNSUPPORTED_TYPES = {
    "multi-pass": "it is multi-pass, and the judge runs a program once for each test",
    "submit-answer": "it asks for answer files, not for a program",
}
_UNSUPPORTED_FOLDERS = {
    "include": "a solution must be built together with the code in include/",
    "static_validator": "its static validator must read a solution's source",
}


def read_package(package: Package, engine: "Engine", *, runs_programs: bool = True) -> Entry:
    """Read a package. The engine runs its input validators, its grader, and the solutions that are timed.

    Without `runs_programs`, the task is good for its prompt, but not for judging.
    """
    task, credits = Task(question_id=package.name, grader=TestsGrader()), Credits()
    try:
        with package.open() as files:
            config = read_config(files)
            task = replace(task, question_title=config.title, contest_id=config.credits.source or None)
            credits = config.credits
            return _read(task, files, config, engine, runs_programs)
    except PackageError as error:
        return Entry(set_aside(task, f"Its package cannot be used: {error}"), credits=credits)


def _read(
    task: Task, files: PackageFiles, config: PackageConfig, engine: "Engine", runs_programs: bool
) -> Entry:
    _refuse_unsupported(files, config)
    statement = read_statement(files, config)
    solutions = read_solutions(files, config.constants, engine.rules.toolchains.runtimes)
    task = replace(
        task,
        question_title=statement.title or task.question_id,
        question_content=statement.text,
        statement=statement.text,
        limits=config.limits,
        own_limits=True,
    )
    found = _with_tests_and_grader(task, files, config, engine if runs_programs else None)
    found = replace(found, review=[*config.review, *statement.review, *solutions.review, *found.review])
    entry = Entry(found, tuple(solutions.filed), config.credits)
    if config.has_time_limit or not runs_programs:
        return entry
    return with_derived_limit(entry, config, solutions.timed, engine)


def _refuse_unsupported(files: PackageFiles, config: PackageConfig) -> None:
    reasons = [why for kind, why in _UNSUPPORTED_TYPES.items() if kind in config.types]
    reasons += [why for folder, why in _UNSUPPORTED_FOLDERS.items() if files.children(folder)]
    if reasons:
        raise PackageError(reasons[0])


def _with_tests_and_grader(
    task: Task, files: PackageFiles, config: PackageConfig, engine: "Engine | None"
) -> TaskWithTests:
    sample, secret = read_test_data(files, config)
    assets = grading.output_validator(files, config, engine)
    needed = grading.scores_needed(files, config, secret, engine) if engine else {}
    cases = [*sample.all_cases(), *secret.all_cases()]
    contents = grading.case_contents(files, config, cases)
    given = [(case, contents[case.name].input) for case in cases]
    inputs = validate_inputs(files, config.constants, given, engine) if engine else InputFindings()

    shown = {name for name in contents if is_shown(files, config, name)}
    copies: defaultdict[grading.CaseContent, list[str]] = defaultdict(list)
    for name in sorted(contents, key=lambda name: name not in shown):
        copies[contents[name]].append(name)
    tests, rules = [], {}
    for index, (content, names) in enumerate(copies.items()):
        # An input that only misses one subtask's constraints is still an input of the problem.
        broken = all(name in inputs.rejected for name in names)
        excluded = inputs.rejected[names[0]] if broken else None
        tests.append(
            Test(index, content.input, content.answer, excluded, "public" if names[0] in shown else "hidden")
        )
        rules[index] = grading.rules_of(content.flags, [needed.get(name, Needed()) for name in names])

    grader = grading.grader_of(config, assets, rules)
    task = replace(task, grader=grader, assets=assets, validators=tuple(inputs.validators))
    broken_tests = [f"test {test.index} is excluded: {test.excluded}" for test in tests if test.excluded]
    return TaskWithTests(task, tests, review=[*inputs.review, *broken_tests])
