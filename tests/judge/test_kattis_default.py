"""The comparison of Kattis packages that have no checker."""

import pytest

from multi_lcb.judge.checkers import TaskComparison
from multi_lcb.judge.checkers.kattis_default import read_flags
from multi_lcb.model.graders import Checker, GroupRules
from multi_lcb.model.tests import Test
from multi_lcb.support.errors import InputError

ABSOLUTE, RELATIVE = "float_absolute_tolerance 0.1", "float_relative_tolerance 0.01"


@pytest.mark.parametrize(
    ("flags", "stored", "right", "wrong"),
    [
        ("", "Yes 1.0\n", "  yES\r\n\v1.0", "Yes 1"),
        ("", "é", "é\n", "É"),
        ("", "", "\n", "0"),
        ("case_sensitive", "Yes", "Yes\n", "yes"),
        ("space_change_sensitive", "a b\n", "A B\n", "a b"),
        ("space_change_sensitive", "a b\n", "A b\n", "a  b\n"),
        (f"space_change_sensitive {ABSOLUTE}", "1 2\n", "1.1 2\n", " 1 2\n"),
        (ABSOLUTE, "1000", "1000.1", "1000.11"),
        (ABSOLUTE, "0.5 x", "6e-1 X", "0.5 y"),
        (RELATIVE, "1000", "1010", "1011"),
        (RELATIVE, "0", "-0.0", "1e-30"),
        (f"{ABSOLUTE} {RELATIVE}", "1 1000", "1.1 990", "1.11 1000"),
        ("float_tolerance 1e-2", "0.00 -200", ".01 -202", "0.011 -200"),
        ("float_tolerance 1", "1", "+1.", "nan"),
        ("float_tolerance 1", "1", "2", "1 1"),
    ],
)
def test_each_flag_allows_what_the_format_says(flags, stored, right, wrong):
    compare = TaskComparison(Checker(convention="kattis", groups=(GroupRules(flags=tuple(flags.split())),)))

    assert compare(Test(0, "", stored), right.encode()).accepted
    assert not compare(Test(0, "", stored), wrong.encode()).accepted


def test_a_group_has_flags_of_its_own():
    groups = (GroupRules(tests=(1,), flags=("case_sensitive",)),)
    compare = TaskComparison(Checker(convention="kattis", groups=groups))

    assert [compare(Test(index, "", "a"), b"A").accepted for index in (0, 1)] == [True, False]


@pytest.mark.parametrize("flags", ["float_tolerance", "float_tolerance -1", "float_tolerance nan", "loose"])
def test_a_flag_that_is_not_valid_is_named(flags):
    with pytest.raises(InputError, match=flags.split()[0]):
        read_flags(flags.split())
