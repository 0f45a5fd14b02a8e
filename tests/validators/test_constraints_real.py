"""The counts of docs/internals/constraints.md, on LiveCodeBench's release_v6."""

import re
from collections import Counter

import pytest

from multi_lcb.benchmarks.lcb.starter_code import parse_signature
from multi_lcb.benchmarks.lcb.upstream import UpstreamRow, decode_tests, function_name, parse_value
from multi_lcb.validators.leetcode import read_constraints
from tests.support.shared import needs_real_data, real_rows

pytestmark = needs_real_data

PLAIN_RANGE_BROKEN = {
    "2819": [13], "2825": [14], "2837": [11, 12, 13], "2848": [13], "2849": [2, 3, 5, 7],
    "2881": [7, 9, 10, 11, 12, 13, 14], "2882": [13], "2886": [12, 13], "2916": [13, 14], "2917": [13],
    "3018": [3], "3046": [14], "3183": [8, 21], "3225": [3], "3251": [7, 8], "3291": [13, 14],
    "3298": [8, 12], "3308": [2], "3311": [12, 13], "3317": [14],
}  # fmt: skip
OTHER_LINE_BROKEN = {"2886": [3], "2954": [4], "3091": [12, 13, 14], "3292": [13, 14], "3347": [11, 12, 13]}


# The reason for an exclusion quotes the line, and then gives the offending value in brackets.
RANGE_REASON = re.compile(r"[^<=>]+ <= (?P<name>\w+)[^<=>]* <= [^<=>]+ \(.+\)")


@pytest.fixture(scope="module")
def tasks():
    found = []
    for row in real_rows():
        if row["platform"] == "leetcode":
            name = row["question_id"]
            signature = parse_signature(row["starter_code"], function_name(UpstreamRow(**row), name))
            decoded = decode_tests(UpstreamRow(**row), name)
            tests = [[parse_value(line) for line in test.input.split("\n")] for test in decoded]
            examples = tests[: sum(test.public for test in decoded)]
            found.append((name, row["question_content"], signature, examples, tests))
    return found


def exclusions(tasks, rewrite=str):
    """The reason for each excluded test, by its task and index."""
    found = {}
    for name, statement, signature, examples, tests in tasks:
        constraints = read_constraints(rewrite(statement), signature, examples)
        for index, test in enumerate(tests):
            if reason := constraints.violation(test):
                found[name, index] = reason
    return found


def pairs(indices):
    return {(name, index) for name in indices for index in indices[name]}


def test_nearly_every_line_is_read(tasks):
    found = [
        read_constraints(statement, signature, examples) for _, statement, signature, examples, _ in tasks
    ]
    counts = [sum(len(getattr(each, kind)) for each in found) for kind in ("read", "unread", "dropped")]
    assert (len(found), counts) == (444, [1296, 39, 3])


def test_the_invalid_hidden_tests_are_excluded_and_no_others(tasks):
    assert exclusions(tasks).keys() == pairs(PLAIN_RANGE_BROKEN) | pairs(OTHER_LINE_BROKEN)


def test_plain_ranges_exclude_38_tests_in_20_tasks(tasks):
    """A plain range is on an argument, not on a name that the statement gives to a length."""
    arguments = {name: [field.name for field in signature.arguments] for name, _, signature, _, _ in tasks}
    excluded = Counter()
    for (name, _), reason in exclusions(tasks).items():
        match = RANGE_REASON.fullmatch(reason)
        if match and match["name"] in arguments[name]:
            excluded[name] += 1
    assert (excluded.total(), len(excluded)) == (38, 20)


def test_flattened_statements_exclude_no_valid_test(tasks):
    found = exclusions(tasks, lambda statement: re.sub(r"\^|_(?=[ij]\b)", "", statement))
    assert found.keys() <= pairs(PLAIN_RANGE_BROKEN) | pairs(OTHER_LINE_BROKEN)
    assert len(found) > 40
