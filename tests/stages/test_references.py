import json
import logging
from pathlib import PurePath

import pytest

from multi_lcb.stages.references.matching import Matcher
from multi_lcb.support.files import sha256_text
from tests.support import schemas
from tests.support.small_build import entry
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

RIGHT, WRONG = ((REFERENCES / "9001" / name).read_text() for name in ("solution.py", "wrong.py"))
TITLES = {
    "2756": "buy-two-chocolates",
    "2706": "3-way-split",
    "abc301_a": "Overall Winner",
    "1873_A": "A. Short Sort",
    "abc311_a": "First ABC",
    "abc315_c": "Flavors",
    "abc318_e": "Sandwiches",
    "abc344_c": "A+B+C",
    "abc393_b": "A..B..C",
    "abc328_b": "11/11",
    "abc364_d": "K",
}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("2756/anything.py", "2756"),
        ("2756.py", "2756"),
        ("solutions/2706. Buy Two Chocolates/2706.cpp", "2756"),
        ("solution/2700-2799/2706.Buy Two Chocolates/Solution2.go", "2756"),
        ("src/p2706_buy_two_chocolates.rs", "2756"),
        ("kotlin/BuyTwoChocolates.kt", "2756"),
        ("_2706BuyTwoChocolates/Solution.java", "2756"),
        ("buy-two-chocolates-2.py", "2756"),
        ("3-way-split.py", "2706"),
        ("0001-3-way-split/main.py", "2706"),
        ("ABC301/A.cpp", "abc301_a"),
        ("abc301_a_2.py", "abc301_a"),
        ("abc301/src/bin/a.rs", "abc301_a"),
        ("abc/301/a/main.go", "abc301_a"),
        ("A - Overall Winner.rb", "abc301_a"),
        ("1873A - Cards.kt", "1873_A"),
        ("short_sort.py", "1873_A"),
        ("ABC/301-350/315/c.cpp", "abc315_c"),
        ("ABC/A_level/A311/A311.php", "abc311_a"),
        ("ABC/A/abc311.py", "abc311_a"),
        ("abc318/e2.cpp", "abc318_e"),
        ("abc/abc344/c.py", "abc344_c"),
        ("abc/abc100/c.py", None),
        ("abc/template.cpp", None),
        ("arc301/a.cpp", None),
        ("1111/main.py", None),
        ("dp/k.cpp", None),
        ("abc301/b.cpp", None),
        ("buy-two-chocolates-ii.py", None),
    ],
)
def test_files_of_an_archive_are_matched_by_id_or_title(path, expected):
    matcher = Matcher(entry(task, question_title=title)[0] for task, title in TITLES.items())

    assert [task.question_id for task in matcher.tasks_for(PurePath(path))] == (
        [expected] if expected else []
    )


def test_the_evidence_names_the_passing_reference_and_holds_no_code(tmp_path):
    files = {
        "17. Total of Light Parcels/a.py": WRONG,
        "17. Total of Light Parcels/b.py": RIGHT,
        "README.md": "",
    }
    archive = write_files(tmp_path / "clone", files)

    (row,) = build_rows(tmp_path, [sample_row("9001")], references={"archive": archive}).validation()

    assert (row.status, row.tests_run, row.reference_sha256) == ("solved", 4, sha256_text(RIGHT))
    assert row.reference_source == "archive/17. Total of Light Parcels/b.py"


@pytest.mark.parametrize(
    ("files", "status"),
    [
        (["9001_123_WA.py"], "readable"),
        (["9001/TLE/main.py"], "readable"),
        (["9001_123_WA.py", "9001/copy.py"], "readable"),
        (["9001_123_WA.py", "9001_124_AC.py"], "solved"),
    ],
)
def test_a_program_that_its_name_calls_wrong_is_no_evidence(tmp_path, files, status):
    archive = write_files(tmp_path / "clone", dict.fromkeys(files, RIGHT))

    (row,) = build_rows(tmp_path, [sample_row("9001")], references={"archive": archive}).validation()

    assert row.status == status


def test_the_likeliest_candidate_is_tried_first_and_no_other_once_it_passes(tmp_path, caplog):
    caplog.set_level(logging.INFO, "multi_lcb")
    files = {"9001/a.py": WRONG, "9001/b.py": f"{WRONG}#", "9001/accepted.py": RIGHT}

    build_rows(tmp_path, [sample_row("9001")], references={"r": write_files(tmp_path / "r", files)})

    assert "screen: 1 of 3 candidates tried, and 1 passed" in caplog.messages


def test_a_status_says_what_it_rests_on_and_how_near_the_time_limit_it_came(tmp_path):
    slow = "import time\nwhile time.process_time() < 1.5: pass\n"
    posts = (REFERENCES / "sample1_a/solution.py").read_text()
    archive = write_files(tmp_path / "r", {"9001/a.py": RIGHT, "sample1_a/a.py": slow + posts})

    rows = [sample_row("9001"), sample_row("sample1_a", hidden=[])]
    quick, slowly = build_rows(tmp_path, rows, references={"r": archive}).validation()

    assert (quick.rests_on, slowly.rests_on) == ("hidden_tests", "samples")
    assert quick.time_share < 0.3 <= slowly.time_share
    card = (tmp_path / "multi-lcb/README.md").read_text()
    assert f"| Python | 1 | 1 | 0 (0) | 0 | 0 | {slowly.time_share:.0%} (sample1\\_a) |" in card


def test_lcb_programs_get_their_preamble_and_recorded_failures_are_no_evidence(tmp_path):
    rows = [
        {"question_id": "9001", "code_list": [RIGHT], "graded_list": [False]},
        {
            "question_id": "sample1_a",
            "code_list": ["input(); x = [*map(int, input().split())]; print(sub(max(x), min(x)))"],
        },
    ]
    write_files(tmp_path, {"m_eval_all.json": json.dumps(rows)})

    dataset = build_rows(
        tmp_path,
        [sample_row("9001"), sample_row("sample1_a")],
        references={"m": tmp_path / "m_eval_all.json"},
    )

    assert [row.status for row in dataset.validation()] == ["readable", "solved"]


def test_a_value_that_a_language_cannot_hold_fails_with_its_test(tmp_path):
    row = sample_row("9001", question_content="No constraints.")

    python, go = build_rows(tmp_path, [row], languages=["python", "go"]).validation()

    assert (python.status, go.status) == ("readable", "failed")
    assert go.detail.startswith("test 4: weights holds the 101-bit integer")


def test_references_that_agree_against_one_stored_answer_list_that_test(tmp_path):
    row = sample_row("9001", hidden=[("[1, 2]\n2", "99"), ("[5]\n5", "5")])
    files = {
        "9001/a.py": RIGHT,
        "9001/b.py": WRONG,
        "9001/c.py": RIGHT.replace("sum(", "len([*(")[:-1] + "])",
    }

    (status,) = build_rows(tmp_path, [row], references={"r": write_files(tmp_path / "r", files)}).validation()

    review = schemas.load(tmp_path / ".multi-lcb.work/validate-review.json", "validate-review")
    (dispute,) = review["disputed_tests"]["9001"]
    assert (dispute["test"], dispute["stored"], dispute["answered"]) == (2, "99", "3")
    assert dispute["against"] == ["r/9001/a.py", "r/9001/b.py"]
    assert status.status == "readable"


def test_a_function_and_a_program_that_give_the_same_list_are_one_dispute(tmp_path):
    def tests(*cases):
        return json.dumps([{"input": given, "output": out, "testtype": "functional"} for given, out in cases])

    row = sample_row("9001") | {
        "starter_code": "class Solution:\n    def twice(self, n: int) -> List[int]:\n        ",
        "metadata": json.dumps({"func_name": "twice"}),
        "question_content": "Return the number twice.",
        "public_test_cases": tests(("1", "[1, 1]")),
        "private_test_cases": tests(("2", "[2, 99]")),
    }
    files = {
        "9001/a.py": "class Solution:\n    def twice(self, n):\n        return [n, n]\n",
        "9001/b.py": "n = input()\nprint(n, n)\n",
    }

    build_rows(tmp_path, [row], references={"r": write_files(tmp_path / "r", files)})

    review = schemas.load(tmp_path / ".multi-lcb.work/validate-review.json", "validate-review")
    (dispute,) = review["disputed_tests"]["9001"]
    assert (dispute["test"], dispute["against"]) == (1, ["r/9001/a.py", "r/9001/b.py"])
