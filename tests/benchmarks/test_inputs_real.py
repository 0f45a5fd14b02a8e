"""How many tasks of LiveCodeBench's release_v6 get generated inputs."""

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
        found[name] = candidate_inputs(task, errata.get(name), 0).why_none
    return found


def test_every_task_gets_inputs_unless_it_is_interactive_or_has_no_example(reasons):
    assert {name for name, reason in reasons.items() if reason} == {"abc337_e", "abc350_c", "abc355_e"}
