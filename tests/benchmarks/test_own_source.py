"""Problem rows as a benchmark's source: what each becomes, what the audit finds, and the way back to rows."""

import json
import pickle
from dataclasses import replace
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from multi_lcb import Judge
from multi_lcb.benchmarks.checker_trial import try_checker
from multi_lcb.benchmarks.errata import Erratum, Exclusion
from multi_lcb.benchmarks.opening import open_any_dataset, open_own_problems
from multi_lcb.benchmarks.own.about import licence_of
from multi_lcb.benchmarks.own.conversion import convert_source
from multi_lcb.benchmarks.own.exporting import row_file
from multi_lcb.benchmarks.own.source import find_source
from multi_lcb.benchmarks.storing import Converted
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.credits import Credits
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Mark, Verdict
from multi_lcb.stages.program_folder import file_name_of
from multi_lcb.support.errors import InputError
from tests.support.judging import RUNTIMES
from tests.support.packages import STATEMENT, below, double, write_folder
from tests.support.runner import write_lines

TESTS = [{"input": "1\n", "output": "2\n", "public": True}, {"input": "21\n", "output": "42\n"}]
RIGHT = {"language": "python", "code": "print(2 * int(input()))"}
ANY_OF_THEM = "Print a divisor. If there are several answers, print any of them."


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.benchmarks.own.unbuilt.cache_folder", lambda: tmp_path / "cache")


def row(question_id, **keys):
    return {"question_id": question_id, "statement": "Double the number.", "tests": TESTS} | keys


def convert(path, depth="statements", errata=()):
    store = Converted(path.parent / f"{path.name}.work" / "data")
    by_id = {erratum.question_id: erratum for erratum in errata}
    done = convert_source(find_source(path), store, by_id, JudgeSettings(workers=1), depth)
    return {each.task.question_id: each for each in done}


def convert_rows(folder, rows, **options):
    write_lines(folder / "rows.jsonl", rows)
    return convert(folder / "rows.jsonl", **options)


def test_each_bad_row_gets_its_reason_and_stops_no_other(tmp_path):
    lines = [row("a"), row("a"), row("b", statement=None), row("c", tests=[{"input": "1"}]), [1], row(7.0)]
    latin = json.dumps(row("d", statement="Café"), ensure_ascii=False).encode("latin-1")
    path = tmp_path / "rows.jsonl"
    path.write_bytes(b"\n".join([b'{"cut', latin, *(json.dumps(line).encode() for line in lines)]))

    assert {name: each.notes.set_aside for name, each in convert(path).items()} == {
        "line-1": "rows.jsonl: line 1: not JSON: Unterminated string starting at: column 2",
        "d": "rows.jsonl: line 2: statement: it holds half of a surrogate pair, or is not UTF-8",
        "a": None,
        "a-line-4": "rows.jsonl: line 4: an earlier row has the id a",
        "b": "rows.jsonl: line 5: statement: the row needs one, as text",
        "c": "rows.jsonl: line 6: tests.0: 'output' is a required property",
        "line-7": "rows.jsonl: line 7: not a JSON object",
        "7": None,
    }


def test_a_file_of_something_else_is_refused(tmp_path):
    (tmp_path / "rows.csv").write_text("question_id,statement\na,Double it\n")

    with pytest.raises(InputError, match=r"no problem can be read\. The first: rows\.csv: line 1: not JSON"):
        convert(tmp_path / "rows.csv")
    assert open_own_problems(tmp_path / "rows.csv", None) is None


def test_dates_and_credits_come_from_the_row_or_else_from_the_small_file(tmp_path):
    (tmp_path / "benchmark.yaml").write_text(
        "license: cc by\nauthors: [The jury]\ndate: 2026-01-01\ndates: {spring: 2026-03-14}\n"
    )
    blank = dict.fromkeys(["contest_date", "contest_id", "license", "platform"])
    rows = [
        row("own", **blank | {"contest_date": date(2026, 5, 6), "license": "mit", "platform": "club"}),
        row("contest", **blank | {"contest_id": "spring"}),
        row("neither", **blank),
    ]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "rows.parquet")

    tasks = [each.task for each in convert(tmp_path / "rows.parquet").values()]

    assert [(task.contest_date, task.platform, task.credits.licence) for task in tasks] == [
        ("2026-05-06", "club", "mit"),
        ("2026-03-14", "own", "cc by"),
        ("2026-01-01", "own", "cc by"),
    ]
    assert tasks[0].credits.authors == ("The jury",)


def test_an_ambiguous_date_is_not_guessed(tmp_path):
    rows = [row("a", contest_date="01/02/2026"), row("b", contest_date="2026/02/01")]

    found, plain = convert_rows(tmp_path, rows).values()

    assert (found.task.contest_date, plain.task.contest_date) == (None, "2026-02-01")
    assert "'01/02/2026' is not one such as" in found.notes.review[0]


def test_a_date_is_read_in_each_spelling_that_has_one_meaning(tmp_path):
    spellings = ["2026-3-14", 20260314, "March 14, 2026", "14 Mar 2026", 1773446400, 1773446400000.0]

    found = convert_rows(tmp_path, [row(str(each), contest_date=each) for each in [*spellings, 2026, 202611]])

    assert [each.task.contest_date for each in found.values()] == ["2026-03-14"] * 6 + [None, None]


def test_any_id_gives_a_file_name_of_its_own():
    ids = ["..", "a/b", "問" * 40 + "1", "問" * 40 + "2"]

    names = {file_name_of(Task(question_id=each, grader=TestsGrader())) for each in ids}

    assert len(names) == len(ids)
    assert all(len(name) < 220 and not {".", "/"} & set(name) for name in names)


@pytest.mark.parametrize(
    ("licences", "expected"),
    [
        (["cc by-sa", "CC-BY-SA-4.0"], "cc-by-sa-4.0"),
        (["cc0", "mit"], "other"),
        (["public domain"], "other"),
        (["mit", ""], None),
        (["mit", "permission"], None),
    ],
)
def test_a_dataset_has_a_licence_only_if_every_problem_has(licences, expected):
    task = Task(question_id="a", statement="Text", grader=TestsGrader())

    assert licence_of([replace(task, credits=Credits(licence=each)) for each in licences]) == expected


def test_a_function_with_one_signature_becomes_a_stdin_task(tmp_path):
    statement = "def mean(values: list[float], weights: dict[str, int] = {}) -> float:\nReturn the mean."
    rows = [
        row("typed", statement=statement, function="mean", tests=[{"input": [[1, 2]], "output": 1.5}]),
        row("untyped", function="first", tests=[{"input": [{"a": 1}], "output": 1}]),
    ]

    typed, untyped = convert_rows(tmp_path, rows).values()

    assert "1. values: one line with its integers" in typed.task.statement
    assert typed.task.grader.checker == Checker(tolerance=1e-5)
    assert "its tests have no one signature" in untyped.notes.set_aside


def test_a_groups_flags_stay_with_its_tests_when_public_tests_move_to_the_front(tmp_path):
    checker = {"convention": "kattis", "groups": [{"tests": [0], "flags": ["case_sensitive"]}]}

    task = convert_rows(tmp_path, [row("a", tests=TESTS[::-1], checker=checker)])["a"].task

    assert [group.tests for group in task.grader.checker.groups] == [(1,)]


def test_a_hidden_test_that_breaks_the_statement_is_excluded(tmp_path):
    statement = "def twice(n):\nDouble n.\n\nConstraints:\n\n1 <= n <= 50"
    tests = [{"input": [n], "output": 2 * n, "public": n == 1} for n in (1, 50, 51, 7)]
    rows = [row(name, statement=statement, function="twice", tests=tests) for name in ("held", "restored")]

    held, restored = convert_rows(
        tmp_path, rows, errata=[Erratum("restored", restore=(Exclusion(2, "It is fair."),))]
    ).values()

    assert held.notes.review[0].startswith("test 2 is excluded: breaks the constraint")
    assert (held.task.excluded_count, restored.task.excluded_count) == (1, 0)


def test_a_task_that_cannot_be_graded_rightly_gets_no_score_until_it_is_settled(tmp_path):
    rows = [
        row("several", statement=ANY_OF_THEM),
        row("twins", tests=[*TESTS, {"input": "21", "output": "43"}]),
        row("decimals", tests=[{"input": "1", "output": "0.333333"}]),
        row("stated", statement="An absolute error of at most 10^-4 is accepted."),
        row("given", statement="An absolute error of at most 10^-4 is accepted.", tolerance=0.5),
        row("talks", statement="This is an interactive problem."),
        row("checked", statement="This is an interactive problem.", checker=RIGHT),
    ]
    errata = [
        Erratum("several", "The answer is unique.", gradable=True),
        Erratum("twins", exclude=(Exclusion(2, "wrong"),)),
        Erratum("decimals", "It is a third.", tolerance=1e-3),
    ]

    before, after = (convert_rows(tmp_path, rows, errata=given) for given in ([], errata))

    assert [name for name, each in before.items() if each.notes.unsettled] == ["several", "twins", "decimals"]
    assert [name for name, each in before.items() if each.task.gradable] == ["stated", "given"]
    assert [name for name, each in after.items() if not each.task.gradable] == ["talks", "checked"]
    assert [after[name].task.grader.checker.tolerance for name in ("decimals", "stated", "given")] == [
        1e-3,
        1e-4,
        0.5,
    ]


def test_packages_of_one_name_are_told_apart_and_dated_by_their_folders(tmp_path):
    files = below("spring/problems/a", double()) | below("autumn/a", double({STATEMENT: ANY_OF_THEM}))
    source = write_folder(tmp_path / "source", files | {"benchmark.yaml": "dates: {spring: 2026-03-14}"})

    autumn, spring = convert(source).values()

    assert (autumn.task.question_id, spring.task.question_id) == ("a", "problems-a")
    assert (autumn.task.contest_date, spring.task.contest_date) == (None, "2026-03-14")
    assert (autumn.task.gradable, spring.task.gradable) == (False, True)


@pytest.mark.slow
def test_solutions_are_held_to_their_filed_verdicts(tmp_path):
    broken = [*TESTS, {"input": "5\n", "output": "11\n"}]
    first = {"language": "python", "code": "def first(a): return a['a']"}
    rows = [
        row("fine", solutions=[RIGHT, {"language": "python", "code": "print(2)", "passes": False}]),
        row("weak", solutions=[RIGHT | {"passes": False}, {"language": "cobol", "code": ""}]),
        row("broken", tests=broken, solutions=[RIGHT]),
        row("unbuilt", solutions=[{"language": "python", "code": "def"}]),
        row("untyped", function="first", tests=[{"input": [{"a": 1}], "output": 2}], solutions=[first]),
    ]

    found = convert_rows(tmp_path, rows, depth="everything")

    missed = {
        name: [(str(miss.verdict), miss.test) for miss in each.notes.missed_verdicts]
        for name, each in found.items()
    }
    assert missed == {
        "fine": [],
        "weak": [("accepted", None)],
        "broken": [("wrong_answer", 2)],
        "unbuilt": [("compile_error", None)],
        "untyped": [("wrong_answer", 0)],
    }
    assert [name for name, each in found.items() if each.task.gradable] == ["fine", "weak", "unbuilt"]
    assert [name for name, each in found.items() if each.passed] == ["fine"]
    assert "there is no language 'cobol'" in found["weak"].notes.review[0]
    unbuilt = pickle.loads(pickle.dumps(open_any_dataset(tmp_path / "rows.jsonl")))
    assert list(unbuilt.tasks.values()) == [each.task for each in found.values()]


@pytest.mark.slow
def test_a_checker_or_an_interactor_that_is_never_seen_to_work_gives_no_score(tmp_path):
    def program(code, convention="kattis"):
        return {"language": "python", "code": f"import sys\n{code}", "convention": convention}

    hints = [{"input": "1", "output": "even"}]
    even = program("sys.exit(42 + int(input()) % 2)")
    reads_no_answer = program("sys.exit(open(sys.argv[2]).read() != '2\\n')", "testlib")
    rows = [
        row("crashes", tests=hints, checker=even),
        row("crashes-on-hints", tests=hints, checker=even, solutions=[RIGHT]),
        row("rejects", tests=hints, checker=program("sys.exit(43)")),
        row("no-answers", tests=[{"input": "1", "output": ""}], checker=reads_no_answer),
        row("other-convention", tests=hints, interactor=program("sys.exit(43)", "testlib")),
    ]

    found = convert_rows(tmp_path, rows, depth="scores")

    assert [name for name, each in found.items() if each.task.gradable] == ["crashes-on-hints", "no-answers"]
    assert "ValueError" in found["crashes"].notes.set_aside
    assert "rejects every stored answer" in found["rejects"].notes.set_aside
    assert "the interactor failed with exit status 43" in found["other-convention"].notes.set_aside


def test_a_checker_whose_toolchain_is_absent_costs_only_its_own_problem(tmp_path):
    if not RUNTIMES.get("swift").absence():
        pytest.skip("this machine has Swift's toolchain")
    checker = {"language": "swift", "code": "exit(42)", "convention": "kattis"}
    files = {"problem.yaml": "validation: custom", "output_validators/check.swift": "exit(42)"}

    swift, plain = convert_rows(tmp_path, [row("a", checker=checker), row("b")], depth="scores").values()
    source = write_folder(tmp_path / "source", below("a", double(files)) | below("b", double()))
    package = convert(source)["a"]

    assert plain.task.gradable
    assert all("this machine lacks swift's image" in each.notes.set_aside for each in (swift, package))


def test_a_checker_that_fails_on_the_first_tests_is_not_run_on_the_others():
    asked = []

    def hangs(test, output):
        asked.append(test.index)
        return Mark(Verdict.HARNESS_ERROR, "the checker passed its cpu limit")

    trial = try_checker(hangs, [Test(index, str(index), "1") for index in range(50)])

    assert (asked, len(trial.rejected)) == ([0, 1, 2], 50)


def test_a_problems_own_rule_decides_the_paper_score_too(tmp_path):
    cases = [  # the row's rule, its stored answer, what the program prints, and whether that is right
        ({"any_order": True}, "1 2", "2 1", True),
        ({"tolerance": 0.01}, "0.5", "0.505", True),
        ({"ignore_case": True}, "Yes", "YES", True),
        ({"exact": True}, "0.5", "0.50", False),
        ({}, "1 2", "1\n2", True),
    ]
    rows, programs = [], []
    for number, (rule, answer, printed, _) in enumerate(cases):
        rows.append(row(f"p{number}", tests=[{"input": "", "output": answer}], **rule))
        programs.append({"question_id": f"p{number}", "language": "python", "code": f"print({printed!r})"})
    write_lines(tmp_path / "rows.jsonl", rows)

    with Judge(tmp_path / "rows.jsonl") as judge:
        found = [(each.passed, each.passed_paper) for each in judge(programs)]

    assert found == [(is_right, is_right) for *_, is_right in cases]


def test_an_unbuilt_source_counts_its_tasks_and_tests(tmp_path):
    function = row("function", function="f", tests=[{"input": [1], "output": 2}])
    write_lines(tmp_path / "rows.jsonl", [row("plain"), function, row("unsettled", statement=ANY_OF_THEM)])

    counts = open_any_dataset(tmp_path / "rows.jsonl").manifest.counts

    sums = {"tasks": 3, "converted": 1, "gradable": 2, "tests": 5, "excluded_tests": 0}
    assert {key: counts[key] for key in sums} == sums


def test_exported_rows_build_to_the_same_tasks(tmp_path):
    decimals = {"inputs": ["1"], "outputs": ["0.5"]}
    rows = [
        row("plain", contest_date="2026-03-14", difficulty="easy", authors="The jury", license="mit"),
        row("limits", time_limit="2 seconds", exact=True),
        row("rules", limits={"output_mb": 2}, tolerance=0.1, absolute=True, ignore_case=True, any_order=True),
        row("function", function="f", tests=[{"input": [[["a b"], []], True], "output": [0.5, 1]}]),
        row("apps", tests=decimals),
        row("contests", tests={"input": ["1"], "output": ["0.5"]}),
        row("lcb", tests=[{"input": "1", "output": "0.5", "testtype": "stdin"}]),
        row("left-out", statement=ANY_OF_THEM),
    ]
    write_lines(tmp_path / "rows.jsonl", rows)
    dataset = open_any_dataset(tmp_path / "rows.jsonl")

    assert row_file(dataset)["problems.jsonl"](tmp_path / "again.jsonl") == 7

    again = open_any_dataset(tmp_path / "again.jsonl").tasks
    assert list(again) == list(dataset.tasks)[:7]
    for name, task in again.items():
        first = dataset.tasks[name]
        assert replace(task, tests_file="", corrections=()) == replace(first, tests_file="", corrections=())
