"""What a command imports is most of the time before its first verdict."""

import subprocess
import sys

import pytest

ONLY_FOR_OTHER_WORK = {"asyncio", "huggingface_hub", "openai", "rattler", "rich", "multi_lcb.validators"}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("multi_lcb.cli.app", {*ONLY_FOR_OTHER_WORK, "numpy", "pyarrow", "pydantic"}),
        ("multi_lcb.evaluate.runs.submission", ONLY_FOR_OTHER_WORK),
    ],
)
def test_slow_libraries_wait_until_they_are_needed(module, unwanted):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True
    )

    assert unwanted.isdisjoint(loaded.split())
