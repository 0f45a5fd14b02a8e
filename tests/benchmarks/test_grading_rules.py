import json
import re
from collections import Counter

import pytest

from multi_lcb.benchmarks.errata import Erratum, Exclusion
from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS
from multi_lcb.benchmarks.lcb.conversion import convert_row
from multi_lcb.benchmarks.lcb.errata import load_errata
from multi_lcb.benchmarks.lcb.grading_rules import grading_rules
from multi_lcb.benchmarks.lcb.sentences import sentences_of
from multi_lcb.benchmarks.lcb.starter_code import parse_signature
from multi_lcb.benchmarks.lcb.upstream import pack_hidden_tests, parse_row
from multi_lcb.model import wire
from multi_lcb.model.graders import Checker
from multi_lcb.model.signature import Field, Signature
from multi_lcb.model.tests import Test
from tests.support.checking import accepts, stored_answer_fault
from tests.support.shared import needs_real_data, real_rows

NO_HIDDEN_TESTS = pack_hidden_tests("[]")
NUMBER, FLOAT, TEXT, LIST, ROWS = (
    Signature("solve", (), Field("result", *shape))
    for shape in [("int",), ("float",), ("str",), ("int", 1), ("int", 2)]
)


def rules(statement, signature=None, **erratum):
    content = f"There is a row of cards.\n{statement}\nSample Input 1"
    return grading_rules(content, signature, Erratum("new_a", **erratum))


@pytest.mark.parametrize(
    ("statement", "signature", "checker"),
    [
        ("An absolute or relative error up to 10^{-6} is fine.", None, Checker(tolerance=1e-6)),
        ("Keep the relative or absolute error below 10 ^ {-9}.", None, Checker(tolerance=1e-9)),
        ("Its absolute or relative error must be under $10^{-12}$.", None, Checker(tolerance=1e-12)),
        (r"A relative error of 5 \times 10^{-7} passes.", None, Checker(tolerance=5e-7)),
        ("A relative error of 1e-4 passes.", None, Checker(tolerance=1e-4)),
        ("An absolute error of 0.001 passes.", None, Checker(tolerance=1e-3, absolute=True)),
        ("Values within 10^-4 of the mean are accepted.", FLOAT, Checker(tolerance=1e-4, absolute=True)),
        ("Return the mean.", FLOAT, Checker(tolerance=1e-5)),
        ("The checker is case-insensitive.", None, Checker(ignore_case=True)),
        ("You may print each letter in any case.", None, Checker(ignore_case=True)),
        ("Print YES or NO (case insensitive).", None, Checker(ignore_case=True)),
        ("The words yes, YES and yEs will all be accepted.", None, Checker(ignore_case=True)),
        ("A relative error of 1e-4 passes, so 0.6667 is also accepted.", None, Checker(tolerance=1e-4)),
        ("Return the red cards in any order.", LIST, Checker(any_order=True)),
        ("The returned list can be in any order.", LIST, Checker(any_order=True)),
        ("The answer may be given in any order.", LIST, Checker(any_order=True)),
        ("Return the sums that you can make, in any order.", LIST, Checker(any_order=True)),
        ("The order of the output does not matter.", LIST, Checker(any_order=True)),
    ],
)
def test_a_rule_is_read_from_the_statement(statement, signature, checker):
    found = rules(statement, signature)
    assert (found.checker, len(found.corrections), found.doubt) == (checker, 1, None)


@pytest.mark.parametrize(
    ("statement", "signature"),
    [
        ("Print the weight to three decimal places.", None),
        ("Print the least absolute difference of two cards.", None),
        ("You may turn the cards in any order. Print the best score.", None),
        ("Return the best score if you play them in any order.", NUMBER),
        ("Each card shows an uppercase or lowercase letter.", None),
        ("Names are compared in a case-insensitive way.", None),
        ("If there are several, print the smallest.", None),
        ("Print one line for each card.", None),
        ("He plays an interactive game.", None),
    ],
)
def test_words_that_only_resemble_a_rule_change_nothing(statement, signature):
    found = rules(statement, signature)
    assert (found.checker, found.corrections) == (Checker(), ())
    assert found.doubt is found.ungradable_reason is None


@pytest.mark.parametrize(
    ("statement", "signature", "name"),
    [
        ("If several hands win, print any of them.", None, "tokens"),
        ("If several hands win, return any.", LIST, "tokens"),
        ("Where several hands win, any of them is accepted.", None, "tokens"),
        ("If a deal exists, show one.", None, "tokens"),
        ("Construct a deal such that nobody wins.", None, "tokens"),
        ("Print the best score when you play the cards in any order.", None, "tokens"),
        ("Return the scores that you can reach in any order.", LIST, "tokens"),
        ("Return the letters in any order.", TEXT, "tokens"),
        ("Print the red cards in any order.", None, "any_order"),
        ("A relative error of one in a million is fine.", None, "tokens"),
        ("Print the weight with at least six digits after the point.", None, "tokens"),
        ("Return the hands in any order.", ROWS, "any_order"),
    ],
)
def test_a_doubtful_statement_is_flagged_until_an_erratum_settles_it(statement, signature, name):
    found = rules(statement, signature)
    assert found.checker == Checker(any_order=name == "any_order")
    assert statement in found.doubt
    assert rules(statement, signature, note="Seen.").doubt
    assert rules(statement, signature, reason="Unique.", checker="tokens").doubt is None
    assert rules(statement, signature, reason="It is fine.", gradable=True).doubt is None


def test_each_doubt_needs_an_erratum_that_answers_it():
    statement = "Return any mean. An error of one in a million is fine."
    assert "several answers" in rules(statement, FLOAT, tolerance=1e-6).doubt
    assert "size could not be read" in rules(statement, FLOAT, checker="absolute_tolerance").doubt
    assert rules(statement, FLOAT, checker="absolute_tolerance", tolerance=1e-6).doubt is None
    assert rules("An error of one in a million is fine.", tolerance=0).doubt is None


def test_decimal_answers_need_an_error_or_a_number_of_digits():
    def doubt(statement):
        return grading_rules(statement, None, Erratum("new_a"), ["0.333333\n"]).doubt

    assert "hold decimals" in doubt("Print the mean.")
    assert doubt("Print the mean, rounded to six digits.") is None
    assert doubt("Print the mean. A relative error of 1e-6 is fine.") is None


@pytest.mark.parametrize(
    ("statement", "erratum", "built_in"),
    [
        ("Return them in any order. An absolute error of 1e-5 passes.", {}, None),
        ("An absolute error of 1e-5 passes.", {"checker": "any_order"}, None),
        ("Return them in any order.", {"checker": "absolute_tolerance", "tolerance": 1e-5}, None),
        ("", {"checker": "any_order", "tolerance": 1e-5, "absolute": True}, None),
        ("An absolute error of 1e-5 passes.", {"checker": "3763"}, "3763"),
    ],
)
def test_a_tolerance_stays_absolute_beside_any_other_rule(statement, erratum, built_in):
    found = rules(statement, Signature("solve", (), Field("result", "float", 1)), **erratum)
    assert found.checker == Checker(tolerance=1e-5, absolute=True, any_order=not built_in, built_in=built_in)


def test_an_interactive_task_is_not_gradable():
    statement = "This task is interactive. Print any guess."
    assert "interactive" in rules(statement).ungradable_reason
    assert rules(statement).doubt is None
    assert rules(statement, reason="It is not.", gradable=True).ungradable_reason is None
    assert "interactive" in rules("After each guess, flush the output.").ungradable_reason


def test_an_erratum_overrides_the_statement():
    statement = "Print them in any order, in any case. A relative error of 1e-6 passes."
    assert rules(statement).checker == Checker(tolerance=1e-6, any_order=True, ignore_case=True)
    keys = {"checker": "tokens", "tolerance": 0, "ignore_case": False, "exclude": (Exclusion(3, "empty"),)}
    found = rules(statement, reason="Misread.", note="Odd.", **keys)
    assert (found.checker, found.excluded) == (Checker(), {3: "empty"})
    assert found.corrections == ("Misread.", "Note: Odd.")
    assert rules(statement, reason="No tests.", gradable=False).ungradable_reason == "No tests."


@pytest.fixture(scope="module")
def real_tasks():
    """Each task's row, signature, and rules without and with the errata."""
    errata, tasks = load_errata(), {}
    for row in real_rows():
        name, content = row["question_id"], row["question_content"]
        signature = parse_signature(row["starter_code"]) if row["starter_code"] else None
        answers = [test["output"] for test in json.loads(row["public_test_cases"])]
        both = [
            grading_rules(content, signature, each, answers)
            for each in (Erratum(name), errata.get(name, Erratum(name)))
        ]
        tasks[name] = (row | {"private_test_cases": ""}, signature, *both)
    return tasks


@needs_real_data
def test_the_rules_of_the_real_statements(real_tasks):
    unaided = {name: found for name, (_, _, found, _) in real_tasks.items()}
    tolerances = Counter(found.checker.tolerance for found in unaided.values())
    assert tolerances == {None: 1042, 1e-5: 5, 1e-6: 4, 1e-8: 2, 1e-9: 2}
    assert {name for name, found in unaided.items() if found.checker.ignore_case} == {
        "1873_A", "1883_B", "abc395_a", "arc192_a", "arc192_b"
    }  # fmt: skip
    any_order = {name for name, found in unaided.items() if found.checker.any_order}
    assert any_order == {"3194", "3221", "3234", "3453"}
    assert {name for name, found in unaided.items() if found.ungradable_reason} == {"abc337_e", "abc355_e"}
    assert not any(found.doubt for *_, found in real_tasks.values())
    assert load_errata().keys() <= real_tasks.keys()


@needs_real_data
def test_no_real_task_with_several_answers_is_gradable_without_its_erratum(real_tasks):
    def gradable(name, erratum):
        row = real_tasks[name][0] | {"question_id": "new", "private_test_cases": NO_HIDDEN_TESTS}
        task, _, notes = convert_row(parse_row(json.dumps(row).encode(), name), "v7", name, erratum)
        assert task.gradable or not task.test_count or notes.unsettled == task.ungradable_reason
        return task.gradable

    several = ANSWER_CHECKS.keys() - {"3763", "arc189_a", "arc192_b"}
    false_alarms = {"abc327_b", "abc366_b", "abc398_f"}
    assert len(several) == 21
    assert {name for name, (_, _, found, _) in real_tasks.items() if found.doubt} == several | false_alarms
    assert not any(gradable(name, None) for name in several)
    errata = load_errata()
    # Our copy has no test of abc350_c.
    assert {name for name in several | false_alarms if not gradable(name, errata[name])} == {"abc350_c"}


@needs_real_data
def test_one_real_public_test_has_a_wrong_stored_answer(real_tasks):
    faulty = []
    for name in load_errata():
        row, signature, _, found = real_tasks[name]
        for index, test in enumerate(json.loads(row["public_test_cases"])):
            given, answer = test["input"], test["output"]
            if signature:
                given = wire.encode(signature.arguments, list(map(json.loads, given.splitlines())))
                answer = wire.encode([signature.result], [json.loads(answer)])
            if stored_answer_fault(found.checker, signature, Test(index, given, answer, group="public")):
                faulty.append((name, index))
    assert faulty == [("abc333_e", 2)]


@needs_real_data
@pytest.mark.parametrize("name", sorted(ANSWER_CHECKS.keys() - {"3763"}))
def test_the_samples_in_a_real_statement_are_accepted(real_tasks, name):
    row, _, _, found = real_tasks[name]
    samples = re.findall(
        r"(?s)Sample Input \d\s+(.*?)Sample Output \d\s+(.*?)(?:\n\n|$)", row["question_content"]
    )
    assert samples
    for given, answer in samples:
        assert accepts(found.checker, None, Test(0, given, "?", group="public"), answer.encode())


def test_a_quoted_sentence_ends_where_a_sample_follows_it_without_a_space():
    assert sentences_of("Print it in any case.Sample Input 1:") == [
        "Print it in any case.",
        "Sample Input 1:",
    ]
