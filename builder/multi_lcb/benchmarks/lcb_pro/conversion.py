"""Makes a task of a problem and its package."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb_pro.archive import open_archive
from multi_lcb.benchmarks.lcb_pro.package import TESTLIB, CheckerSources, ProPackage
from multi_lcb.benchmarks.lcb_pro.upstream import ProProblem
from multi_lcb.benchmarks.unstored import TaskWithTests, set_aside, with_erratum, without_tests
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.judge.graders.interactive import RATIO_LABEL
from multi_lcb.model.graders import Checker, Grader, Header, InteractiveGrader, Interactor, TestsGrader
from multi_lcb.model.task import ONLY_RELEASE, Task
from multi_lcb.model.tests import Test
from multi_lcb.support.wording import named

INTERACTIVE = "It is interactive, and its package has no interactor that the judge can run."
ONLY_POINTS = "Its interactor gives only points, and does not say what full marks are."
NO_TESTS = "Its package has no tests."
NO_PACKAGE = "Upstream has no package of tests for it."

_GIVES_POINTS, _GIVES_PASS = re.compile(r"\bquitp\s*\("), re.compile(r"\b_ok\b")
_CODEFORCES_ID = re.compile(r"(\d+)[A-Z]\d?")


def described(task: Task, problem: ProProblem) -> Task:
    """Give a task the facts that come from its row and splits, and not from its package."""
    row, contest = problem.row, _CODEFORCES_ID.fullmatch(problem.row.problem_id)
    return replace(
        task,
        question_title=row.problem_title or "",
        platform=row.platform,
        contest_id=contest[1] if contest else None,
        contest_date=problem.contest_date,
        difficulty=row.difficulty,
        splits=tuple(problem.splits),
    )


def lacks_testlib(path: Path) -> bool:
    """Tell whether a package's checker or interactor needs the user's testlib.h, without reading a test."""
    try:
        with open_archive(path) as archive:
            package = ProPackage(archive)
            return package.has_tests and any(each and each.lacks_testlib for each in package.programs())
    except PackageError:
        return False


def read_package(problem: ProProblem, path: Path | None, erratum: Erratum, testlib: bytes) -> TaskWithTests:
    statement = problem.row.problem_statement or ""
    task = Task(
        question_id=problem.row.problem_id,
        question_content=statement,
        statement=statement,
        release=ONLY_RELEASE,
        grader=TestsGrader(),
    )
    if not statement.strip():
        return set_aside(task, "Upstream has no statement for it.")
    if path is None:
        return without_tests(task, NO_PACKAGE)
    try:
        with open_archive(path) as archive:
            return _unpacked(task, ProPackage(archive), erratum, testlib)
    except PackageError as error:
        return set_aside(task, f"Its package cannot be read: {error}")


def _unpacked(task: Task, package: ProPackage, erratum: Erratum, testlib: bytes) -> TaskWithTests:
    if not (package.interactive or package.has_tests):
        return without_tests(task, NO_TESTS)
    checker, interactor = package.programs()
    if package.interactive and not (interactor or erratum.interactor):
        return without_tests(task, INTERACTIVE)
    if not package.has_tests:
        return without_tests(task, NO_TESTS)
    if interactor and not erratum.interactor and _gives_only_points(interactor.program.source):
        return without_tests(task, ONLY_POINTS)
    of_checker, of_interactor = _headers_of(checker, testlib), _headers_of(interactor, testlib)
    rules = Checker(program=checker.program.name, headers=tuple(of_checker)) if checker else Checker()
    grader: Grader = TestsGrader(rules)
    if interactor:
        grader = InteractiveGrader(
            Interactor(program=interactor.program.name, headers=tuple(of_interactor)), rules
        )
    assets = tuple(each.program for each in (checker, interactor) if each)
    task = replace(task, limits=package.config.limits, own_limits=True, grader=grader, assets=assets)
    tests: list[Test] = []
    for index, (given, answer) in enumerate(package.tests()):
        # Setters put the statement's samples first.
        public = (not tests or tests[-1].public) and _shows(task.statement, given, answer)
        tests.append(Test(index, given, answer, group="public" if public else "hidden"))
    review = []
    if unlisted := package.unlisted_inputs():
        review.append(f"config.yaml does not count {named(unlisted)}, which are left out")
    return with_erratum(TaskWithTests(task, tests, of_checker | of_interactor, review=review), erratum)


def _headers_of(sources: CheckerSources | None, testlib: bytes) -> dict[Header, bytes]:
    if sources is None:
        return {}
    contents = sources.headers | ({TESTLIB: testlib} if sources.lacks_testlib else {})
    return {Header(name, hashlib.sha256(text).hexdigest()): text for name, text in sorted(contents.items())}


def _gives_only_points(source: str) -> bool:
    return bool(_GIVES_POINTS.search(source)) and not (_GIVES_PASS.search(source) or RATIO_LABEL in source)


def _shows(statement: str, *texts: str) -> bool:
    """Tell whether each text stands in the statement, on lines of its own."""

    def lines(text: str) -> str:
        return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"

    return all(
        len(text) <= len(statement) and text.strip() and lines(text) in lines(statement) for text in texts
    )
