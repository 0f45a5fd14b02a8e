import sys

import pytest

from multi_lcb import Judge
from multi_lcb.benchmarks.lcb import upstream
from multi_lcb.stages.build import build
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.matrix import read_matrix
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support import resources
from tests.support import schemas
from tests.support.commands import run
from tests.support.judging import RUNTIMES
from tests.support.upstreams import REFERENCES, write_files


def test_every_sample_task_is_solved_in_twelve_languages(sample_dataset):
    dataset = open_dataset(sample_dataset)

    assert [row.status for row in dataset.validation()] == ["solved"] * 8 * 12
    assert dataset.manifest.sample
    assert "This is a sample build, not the benchmark" in (sample_dataset / "README.md").read_text()


@pytest.mark.extra_languages
def test_every_sample_task_is_solved_in_every_language(tmp_path):
    build(BuildSettings("sample", tmp_path / "out", "all"))

    statuses = [row.status for row in open_dataset(tmp_path / "out").validation()]
    assert statuses == ["solved"] * 8 * len(RUNTIMES.select("all"))


def test_each_wrong_reference_fails(tmp_path):
    wrong = {path.parent.name: path.read_text() for path in REFERENCES.glob("*/wrong.py")}
    # Under its own name it is known to be wrong, and is not tried.
    renamed = write_files(tmp_path / "r", {f"{task}/a.py": code for task, code in wrong.items()})

    build(BuildSettings(str(resources.SAMPLE / "upstream"), tmp_path / "out", "python", {"r": renamed}))

    review = schemas.load(tmp_path / ".out.work/validate-review.json", "validate-review")
    verdicts = {task: each["verdict"] for task, (each,) in review["rejected_references"].items()}
    assert verdicts == dict.fromkeys(open_dataset(tmp_path / "out").tasks, "wrong_answer")


def test_only_a_generated_test_catches_one_wrong_program(sample_dataset):
    files = [resources.SAMPLE / "second-source/9001" / name for name in ("solution.py", "wrong.py")]
    rows = [
        {"question_id": "9001", "language": "python", "code": file.read_text(), "style": "lcb"}
        for file in files
    ]

    with Judge(sample_dataset) as judge:
        right, wrong = judge(rows)

    assert (right.passed, right.passed_paper, right.passed_strict) == (True, True, True)
    assert (wrong.passed, wrong.passed_paper, wrong.passed_strict) == (True, True, False)


def test_no_other_reference_is_rejected(sample_dataset):
    work = sample_dataset.with_name(".multi-lcb.work")

    assert schemas.load(work / "validate-review.json", "validate-review")["rejected_references"] == {}
    assert schemas.load(work / "validate/metrics.json", "validation-metrics")["kotlin"]["solved"] == 8
    assert len(read_matrix(work).rows) == 8 * 12


def test_show_gives_the_corrections_and_the_evidence(sample_dataset):
    command = [sys.executable, "-m", "multi_lcb", "show", "9001", "--dataset", sample_dataset]

    shown = run(*command)

    assert "Test 4 is excluded: breaks the constraint 1 <= weights[i] <= 10^9" in shown
    assert "sample/9001/solution.rs" in shown
    assert run(*command, "--test", "0") == "4 9 2\n4\n"


def test_the_samples_upstream_is_what_its_problems_give(tmp_path):
    def content(folder):
        rows = [
            upstream.parse_row(line, "")
            for p in sorted(folder.iterdir())
            for line in p.read_bytes().splitlines()
        ]
        return [vars(row) | {"private_test_cases": upstream.decode_tests(row, "")} for row in rows]

    run(sys.executable, resources.SAMPLE / "write_upstream.py", tmp_path)

    assert content(tmp_path) == content(resources.SAMPLE / "upstream")
