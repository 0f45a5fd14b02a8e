import json
import pickle
from dataclasses import asdict

import pytest

from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS, INPUT_CHECKS
from multi_lcb.benchmarks.lcb.errata import Erratum, load_errata
from multi_lcb.errors import InputError


def load(tmp_path, *entries):
    path = tmp_path / "mine.yaml"
    path.write_text("tasks:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries))
    return load_errata(path)


def test_every_task_checker_is_used_by_its_task():
    errata = load_errata()
    assert all(errata.get(name).checker == name for name in [*ANSWER_CHECKS, *INPUT_CHECKS])
    assert errata.get("no such task") is None


def test_a_maintainers_file_is_laid_over_the_packaged_one(tmp_path):
    errata = load(
        tmp_path,
        "question_id: abc311_c, exclude: [{index: 9, reason: cut short}, {index: 2, reason: empty}]",
        "question_id: abc343_a, checker: tokens, reason: mine",
        "question_id: 17, tolerance: 0.001, reason: rounded",
    )
    assert errata.get("abc311_c").checker == "abc311_c"
    assert errata.get("abc311_c").exclude == ((2, "empty"), (9, "cut short"))
    assert errata.get("abc343_a") == Erratum(reason="mine", checker="tokens")
    assert errata.get("17").tolerance == 0.001
    assert errata.get("arc195_c") == load_errata().get("arc195_c")


def test_a_new_reason_keeps_the_reason_of_a_checker_that_stays(tmp_path):
    erratum = load(tmp_path, "question_id: abc362_c, ignore_case: true, reason: Mine.").get("abc362_c")
    assert erratum.reason == load_errata().get("abc362_c").reason + " Mine."


def test_a_tolerance_may_be_written_with_an_exponent_alone(tmp_path):
    assert load(tmp_path, "question_id: a, tolerance: 1e-6, reason: r").get("a").tolerance == 1e-6


def test_errata_cross_processes_and_go_into_cache_keys(tmp_path):
    errata = load(tmp_path, "question_id: a, exclude: [{index: 1, reason: empty}]")
    assert pickle.loads(pickle.dumps(errata)) == errata
    assert json.loads(json.dumps(asdict(errata.get("a"))))["exclude"] == [[1, "empty"]]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["question_id: a, checker: any_ordr, reason: r"], "a: checker: .*did you mean 'any_order'"),
        (["question_id: a, checker: tokens"], "'reason' is a dependency of 'checker'"),
        (["question_id: a, tolerence: 0.1, reason: r"], "did you mean 'tolerance'"),
        (["question_id: a, tolerance: -1, reason: r"], "tolerance"),
        (["question_id: a, tolerance: small, reason: r"], "tolerance"),
        (["question_id: a, tolerance: .nan, reason: r"], "tolerance"),
        (["question_id: a, exclude: [{index: -1, reason: r}]"], "exclude.0.index"),
        (["question_id: a, exclude: [{index: 1}]"], "'reason' is a required"),
        (["question_id: 7, note: n", "question_id: '7', note: m"], "7 is listed twice"),
        (["question_id: ["], "line"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, entries, message):
    with pytest.raises(InputError, match=rf"(?s)mine\.yaml: .*{message}"):
        load(tmp_path, *entries)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml"):
        load_errata(tmp_path / "absent.yaml")
