import json
from pathlib import PurePath

import pytest

from multi_lcb.files import sha256_text
from multi_lcb.stages.references.matching import Matcher
from tests.support import schemas
from tests.support.small_build import entry
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

RIGHT, WRONG = ((REFERENCES / "9001" / name).read_text() for name in ("solution.py", "wrong.py"))
TITLES = {
    "2756": "buy-two-chocolates",
    "2706": "3-way-split",
    "abc301_a": "Overall Winner",
    "1873_A": "A. Short Sort",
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
    for line in (tmp_path / ".multi-lcb.work/inputs/references-archive.jsonl").read_text().splitlines():
        schemas.check(json.loads(line), "reference")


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
    assert (dispute["test"], dispute["stored"], dispute["answered"]) == (2, "99\n", "3\n")
    assert dispute["against"] == ["r/9001/a.py", "r/9001/b.py"]
    assert status.status == "readable"
