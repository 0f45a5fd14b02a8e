import logging

import pytest

from multi_lcb.benchmarks.errata import Erratum, Exclusion
from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS
from multi_lcb.benchmarks.lcb.errata import load_errata
from multi_lcb.benchmarks.lcb.validators import VALIDATORS
from multi_lcb.support.errors import InputError
from tests.support.checking import accepts
from tests.support.upstreams import build_rows, sample_row


def load(tmp_path, *entries):
    path = tmp_path / "mine.yaml"
    path.write_text("tasks:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries))
    return load_errata(path)


def test_every_task_checker_is_used_by_its_task():
    errata = load_errata()
    assert all(errata.get(name).checker == name for name in ANSWER_CHECKS)
    assert all(errata.get(name).validators == (name,) for name in VALIDATORS)
    assert errata.get("no such task") is None


def test_a_maintainers_file_is_laid_over_the_packaged_one(tmp_path):
    errata = load(
        tmp_path,
        "question_id: abc311_c, exclude: [{index: 9, reason: cut short}, {index: 2, reason: empty}]",
        "question_id: abc343_a, checker: tokens, reason: mine",
        "question_id: 17, tolerance: 0.001, reason: rounded",
    )
    assert errata.get("abc311_c").checker == "abc311_c"
    assert errata.get("abc311_c").exclude == (Exclusion(2, "empty"), Exclusion(9, "cut short"))
    assert errata.get("abc343_a") == Erratum("abc343_a", reason="mine", checker="tokens")
    assert errata.get("17").tolerance == 0.001
    assert errata.get("arc195_c") == load_errata().get("arc195_c")


def test_a_new_reason_keeps_the_reason_of_a_checker_that_stays(tmp_path):
    erratum = load(tmp_path, "question_id: abc362_c, ignore_case: true, reason: Mine.").get("abc362_c")
    assert erratum.reason == load_errata().get("abc362_c").reason + " Mine."


def test_a_tolerance_may_be_written_with_an_exponent_alone(tmp_path):
    assert load(tmp_path, "question_id: a, tolerance: 1e-6, reason: r").get("a").tolerance == 1e-6


def test_a_changed_erratum_converts_its_release_again_and_no_other(tmp_path, caplog):
    def converted(entry):
        load(tmp_path, entry)
        caplog.clear()
        build_rows(
            tmp_path,
            [sample_row("9001")],
            [sample_row("9003")],
            errata=tmp_path / "mine.yaml",
            validate=False,
        )
        return next(message for message in caplog.messages if message.startswith("convert:"))

    caplog.set_level(logging.INFO, "multi_lcb")
    converted("question_id: 9001, exclude: [{index: 1, reason: empty}]")

    assert "0 tasks converted" in converted("question_id: '9001', exclude: [{reason: empty, index: 1}]")
    assert "1 task converted" in converted("question_id: 9001, exclude: [{index: 2, reason: empty}]")


def test_a_task_with_a_validator_and_a_checker_is_held_to_both(tmp_path):
    # That checker takes any digit but the sum.
    load(tmp_path, "question_id: sample1_a, checker: abc343_a, validators: [abc392_f], reason: Both.")
    row = sample_row("sample1_a", hidden=[("1 1", "0"), ("1 3", "0"), ("1 1", "2")], question_content="Add.")

    dataset = build_rows(tmp_path, [row], errata=tmp_path / "mine.yaml", validate=False)

    task = dataset.task("sample1_a")
    valid, bad_input, bad_answer = dataset.tests(task)[1:]
    assert valid.excluded is None
    assert bad_input.excluded.startswith("the input breaks the statement: P_1 is 3")
    assert bad_answer.excluded == "the stored answer is wrong: it is the sum"
    verdicts = [accepts(task.grader.checker, None, valid, output) for output in (b"7", b"2", b"junk")]
    assert verdicts == [True, False, False]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["question_id: a, checker: any_ordr, reason: r"], "a: checker: .*did you mean 'any_order'"),
        (["question_id: a, validators: [abc392_g], reason: r"], "a: validators: .*did you mean 'abc392_f'"),
        (["question_id: a, checker: abc392_f, reason: r"], "is a validator: list it under `validators`"),
        (["question_id: a, checker: tokens"], "'reason' is a dependency of 'checker'"),
        (["question_id: a, gradable: false, reason: null"], "a: reason: it is empty"),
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


def test_a_maintainer_undoes_an_exclusion_and_restates_a_line_again(tmp_path, monkeypatch):
    below = tmp_path / "packaged.yaml"
    below.write_text(
        "tasks: [{question_id: a, exclude: [{index: 1, reason: r}, {index: 2, reason: r}],"
        " constraints: [{line: one, means: [N > 1]}, {line: two, means: []}]}]"
    )
    monkeypatch.setattr("multi_lcb.benchmarks.lcb.errata.PACKAGED", below)
    mine = "question_id: a, restore: [{index: 1, reason: valid}], constraints: [{line: one, means: [N > 0]}]"

    erratum = load(tmp_path, mine)["a"]

    assert (erratum.exclude, erratum.restore) == ((Exclusion(2, "r"),), (Exclusion(1, "valid"),))
    assert [(each.line, each.means) for each in erratum.constraints] == [("one", ("N > 0",)), ("two", ())]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("exclude: [{index: 1, reason: r}], restore: [{index: 1, reason: r}]", "both excluded and restored"),
        ("input_format: A_1 ... A_N", "input_format: .* uses a size before giving it"),
        ("constraints: [{line: one}]", "needs `means` or `implied_by`"),
        ("constraints: [{means: []}]", "needs the `line` that it vouches for"),
    ],
)
def test_an_erratum_on_inputs_that_cannot_hold_is_refused(tmp_path, keys, complaint):
    with pytest.raises(InputError, match=f"mine.yaml: a: .*{complaint}"):
        load(tmp_path, f"question_id: a, {keys}")
