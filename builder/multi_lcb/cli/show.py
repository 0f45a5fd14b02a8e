"""The command that prints one task."""

from typing import TYPE_CHECKING, Annotated

import typer

from multi_lcb.cli.output import say, write_data
from multi_lcb.cli.run_options import default_dataset
from multi_lcb.support.wording import named

if TYPE_CHECKING:
    from multi_lcb.model.graders import Checker, GroupRules, Interactor
    from multi_lcb.model.task import Task
    from multi_lcb.model.validation import Validation
    from multi_lcb.store.dataset import Dataset

app = typer.Typer()


@app.command()
def show(
    question_id: Annotated[str, typer.Argument(metavar="ID", help="The task's question_id.")],
    dataset: Annotated[
        str | None,
        typer.Option(
            envvar="MULTI_LCB_DATASET",
            help="A built dataset's folder, org/name@tag on the Hub, or your own problems.",
        ),
    ] = None,
    test: Annotated[
        int | None, typer.Option(metavar="INDEX", help="Print only the input of this test, counted from 0.")
    ] = None,
) -> None:
    """Print a task's statement, corrections and generated tests, and its validation in each language."""
    from multi_lcb.benchmarks.opening import open_any_dataset
    from multi_lcb.support.errors import InputError

    opened = open_any_dataset(dataset or default_dataset())
    task = opened.task(question_id)
    if test is not None:
        count = task.test_count + task.with_generated_tests().test_count
        if test not in range(count):
            raise InputError(f"task {question_id} has {count} tests, counted from 0: no test {test}")
        tests = opened.tests(task) if test < task.test_count else opened.generated_tests(task)
        write_data(next(each.input for each in tests if each.index == test))
        return

    facts = [task.platform, task.difficulty, (task.contest_date or "")[:10], f"release {task.release}"]
    lines = [
        ": ".join(filter(None, [task.question_id, task.question_title])),
        ", ".join(filter(None, facts)),
        f"\n{(task.statement or task.question_content).strip()}\n",
        f"Tests: {task.test_count} ({len(task.public_tests)} public, {task.excluded_count} excluded)",
        _grader_line(task),
        f"Limits: {task.limits.cpu_seconds:g} s of CPU time and {task.limits.memory_mb} MB for each test"
        + (", and the language's allowance" if task.own_limits else ""),
        *([f"Splits: {', '.join(task.splits)}"] if task.splits else []),
        f"Validators: {', '.join(task.validators) or 'none'}",
        "Gradable: " + ("yes" if task.gradable else f"no. {task.ungradable_reason}"),
        "Corrections:" if task.corrections else "Corrections: none",
        *(f"  {correction}" for correction in task.corrections),
        *_generated_lines(opened, task),
        *_vote_lines(opened, task),
        "Validation:",
    ]
    for row in opened.validation():
        if row.question_id == task.question_id:
            evidence = ", ".join(
                filter(None, [row.reference_source, row.reference_model, row.detail, *_strength(row)])
            )
            lines.append(f"  {row.language:<12}{row.status:<10}{row.tests_run:>4} tests  {evidence}")
    say("\n".join(lines))


def _generated_lines(dataset: "Dataset", task: "Task") -> list[str]:
    if task.generated is None:
        return ["Generated tests: none, as the dataset was built without them"]
    if not task.generated.count:
        return [f"Generated tests: none, as {task.generated.why_none}"]
    return [
        f"Generated tests: {task.generated.count}, which count only for the score strict",
        *(
            f"  {asset.name} ({asset.language}, SHA-256 {asset.sha256[:12]})"
            for asset in task.generated.assets
        ),
        *(
            f"  test {test.index:<4}{len(test.input):>11,} characters  {test.origin}"
            for test in dataset.generated_tests(task)
        ),
    ]


def _vote_lines(dataset: "Dataset", task: "Task") -> list[str]:
    votes = dataset.manifest.votes.get(task.question_id)
    if votes is None:
        return []
    lines = [f"Outvoted: {each.reference} ({each.language}), on test {each.test}" for each in votes.outvoted]
    for each in votes.undecided:
        lines.append(f"Undecided: the input {each.input!r}")
        lines += [f"  {answer!r} from {', '.join(names)}" for answer, names in each.answers.items()]
    return lines


def _strength(row: "Validation") -> list[str]:
    said = ["on the samples alone"] if row.rests_on == "samples" else []
    if row.reference_libraries:
        said.append(f"with {row.reference_libraries}")
    if row.time_share:
        said.append(f"within {row.time_share:.0%} of the time limit")
    return said


def _grader_line(task: "Task") -> str:
    if task.script:
        facts = task.rewrite
        caught = f", which catches {facts.mutants_caught} of {facts.mutants} mutants" if facts else ""
        return f"Script: {task.grader.script}{caught}"
    checker = task.grader.checker
    programs = [_program_line("Checker", checker)] if checker.program else []
    if interactor := task.grader.interactor:
        programs.insert(0, _program_line("Interactor", interactor))
    if programs:
        return "\n".join(programs)
    if checker.is_kattis_default:
        return "\n".join(["Checker: Kattis's default comparison", *map(_group_line, checker.groups)])
    rules = [checker.built_in or "tokens"]
    if checker.tolerance:
        rules.append(f"{'absolute ' if checker.absolute else ''}tolerance {checker.tolerance:g}")
    if checker.any_order:
        rules.append("any order")
    if checker.ignore_case:
        rules.append("any case")
    return f"Checker: {', '.join(rules)}"


def _program_line(role: str, stored: "Checker | Interactor") -> str:
    files = [stored.program or "", *stored.files, *(header.name for header in stored.headers)]
    convention = "" if stored.convention == "testlib" else f" (convention {stored.convention})"
    return "\n".join(
        [f"{role}: a program, of {', '.join(files)}{convention}", *map(_group_line, stored.groups)]
    )


def _group_line(group: "GroupRules") -> str:
    rules = [f"flags {' '.join(group.flags)}"] if group.flags else []
    if group.least_score is not None:
        rules.append(f"a score of at least {group.least_score:g}")
    if group.most_score is not None:
        rules.append(f"a score of at most {group.most_score:g}")
    tests = f"tests {named(list(map(str, group.tests)))}" if group.tests else "by default"
    return f"  {tests}: {', '.join(rules) or 'no flags'}"
