"""Settles how a problem is graded: by its own rules, by its statement, and by its erratum."""

from dataclasses import replace

from multi_lcb.benchmarks import unstored
from multi_lcb.benchmarks.errata import ANY_ORDER, Erratum
from multi_lcb.benchmarks.lcb.conversion import contradictions_among
from multi_lcb.benchmarks.lcb.grading_rules import grading_rules
from multi_lcb.benchmarks.lcb.several_answers import granted_choice, several_answers
from multi_lcb.benchmarks.lcb.statement import write_statement
from multi_lcb.benchmarks.own.constraints import without_invalid_inputs
from multi_lcb.benchmarks.unstored import TaskWithTests, ungradable, with_erratum
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.task import Task

ERRATUM_KEYS = (*unstored.ERRATUM_KEYS, "restore", "checker", "tolerance", "absolute", "ignore_case")

_MOST_ANSWERS_READ = 20


def with_rules(found: TaskWithTests, erratum: Erratum) -> tuple[TaskWithTests, str | None]:
    """Return the task as it is to be graded, and the reason to doubt that this is right, if there is one."""
    found = without_invalid_inputs(found, erratum)
    task = found.task
    came_with_program = task.interactive or (task.checker_program is not None and not erratum.checker)
    found = with_erratum(replace(found, task=replace(task, own_checker=True)), erratum)
    if found.set_aside or not found.task.gradable or found.task.interactive:
        return found, None
    if came_with_program:
        return _with_own_checker(found, erratum), None
    if task.grader.checker.is_kattis_default and not _changes_comparison(erratum):
        found, doubt = _with_package_rules(found)
    else:
        found, doubt = _with_stated_rules(found, erratum)
    task = found.task
    if not task.checker_program:  # a program's trial looks for them
        contradictions = list(contradictions_among(found.tests, task.grader.checker, task.signature))
        doubt = doubt or next((f"Its {text}." for text in contradictions), None)
        found = replace(found, review=[*found.review, *contradictions])
    return found, None if erratum.gradable else doubt


def _changes_comparison(erratum: Erratum) -> bool:
    rules = (erratum.checker, erratum.tolerance, erratum.absolute, erratum.ignore_case)
    return any(rule is not None for rule in rules)


def _with_own_checker(found: TaskWithTests, erratum: Erratum) -> TaskWithTests:
    """The checker decides all about an output, but it cannot stand in for an interactor."""
    task, review = found.task, found.review
    if task.grader.checker.convention != "kattis":  # a package says itself whether it is interactive
        task = ungradable(task, grading_rules(task.question_content, None, erratum).ungradable_reason)
    if _changes_comparison(erratum):
        review = [*review, "its erratum's rules do nothing, since its checker program alone decides"]
    return replace(found, task=task, review=review)


def _with_package_rules(found: TaskWithTests) -> tuple[TaskWithTests, str | None]:
    """A contest's jury has chosen the comparison, so only the statement's plain word counts against it."""
    statement = found.task.question_content
    if granted := granted_choice(statement):
        return found, f"It seems to allow several answers, and has no checker: {granted}"
    if sign := several_answers(statement):
        return replace(found, review=[*found.review, f"it may allow several answers: {sign}"]), None
    return found, None


def _with_stated_rules(found: TaskWithTests, erratum: Erratum) -> tuple[TaskWithTests, str | None]:
    """Take each rule from the erratum, or else from the row, or else from the statement."""
    task = found.task
    own = task.grader.checker
    if own.program or own.is_kattis_default:  # the erratum replaces it
        own = Checker(ignore_case=own.is_kattis_default)
    answers = [test.output for test in found.tests[:_MOST_ANSWERS_READ]]
    rules = grading_rules(task.question_content, task.signature, _completed(erratum, own), answers)
    checker = rules.checker
    if not _changes_comparison(erratum):
        checker = own if own.exact else _with_details_of(own, checker)
    task = replace(
        task,
        grader=TestsGrader(checker),
        assets=(erratum.program.program,) if erratum.program and checker.program else (),
        corrections=(*rules.corrections, *task.corrections),
    )
    headers = dict(erratum.program.header_contents) if erratum.program else {}
    task = ungradable(_with_statement(task), rules.ungradable_reason)
    return replace(found, task=task, headers=headers), rules.doubt


def _completed(erratum: Erratum, own: Checker) -> Erratum:
    """Add a row's own rules to its erratum, so that the statement is not asked about them."""
    if own.exact:
        own = Checker(tolerance=0.0)
    return replace(
        erratum,
        checker=erratum.checker or (ANY_ORDER if own.any_order else None),
        tolerance=own.tolerance if erratum.tolerance is None else erratum.tolerance,
        absolute=(own.absolute or None) if erratum.absolute is None else erratum.absolute,
        ignore_case=(own.ignore_case or None) if erratum.ignore_case is None else erratum.ignore_case,
    )


def _with_details_of(own: Checker, stated: Checker) -> Checker:
    """Keep a row's tolerance whole: a training set's has more to it than an erratum can say."""
    if own.tolerance is None:
        return stated
    return replace(own, any_order=stated.any_order, ignore_case=stated.ignore_case)


def _with_statement(task: Task) -> Task:
    if task.signature is None:
        return task
    text = write_statement(task.question_content, task.signature, task.grader.checker, task.public_tests)
    return replace(task, statement=text)
