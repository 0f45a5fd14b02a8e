"""How many tasks of LiveCodeBench's release_v6 get generated inputs."""

from collections import Counter

import pytest

from multi_lcb.benchmarks.lcb.conversion import convert_row
from multi_lcb.benchmarks.lcb.errata import load_errata
from multi_lcb.benchmarks.lcb.inputs import candidate_inputs
from multi_lcb.benchmarks.lcb.upstream import UpstreamRow
from tests.support.shared import needs_real_data, real_rows

pytestmark = [needs_real_data, pytest.mark.slow]


@pytest.fixture(scope="module")
def reasons():
    """Why each task has no inputs, or None. Hidden tests play no part."""
    errata, found = load_errata(), {}
    for row in real_rows():
        name = row["question_id"]
        task, _, _ = convert_row(
            UpstreamRow(**row | {"private_test_cases": "[]"}), "v6", name, errata.get(name)
        )
        found[name] = bool(task.signature), candidate_inputs(task, errata.get(name), 0).why_none
    return found


def test_most_tasks_get_inputs(reasons):
    counts = Counter((converted, reason is None) for converted, reason in reasons.values())

    assert counts == {(True, True): 426, (True, False): 18, (False, True): 558, (False, False): 53}


@pytest.mark.parametrize(
    ("name", "quoted"),
    [("3397", "there is an integer x"), ("3594", "potential outlier"), ("abc305_c", "after Snuke ate")],
)
def test_a_promise_that_takes_a_solution_to_check_is_quoted(reasons, name, quoted):
    assert quoted in reasons[name][1]
