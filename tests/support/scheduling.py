"""A pytest plugin that decides which tests are slow, which share a worker, and which start first."""

import pytest

from multi_lcb.judge.sandbox import machine
from tests.support.shared import needs_real_data

_MOST_WORKERS = 8
# A worker pays seconds to start and warm up each of these compilers, so one worker gets all of its programs.
_SLOW_COMPILERS = ("kotlin", "scala", "java", "csharp")
# Each takes a minute or more. One that started late would leave the other cores idle at the end.
_LONGEST_GROUPS = ("stages/test_release_whole_way.py", "stages/test_dvc.py", "sample", "scala", "kotlin")

# All of these files' tests are slow. Elsewhere a slow test has the mark itself.
_SLOW_FILES = {
    "benchmarks": ["checker_search"],
    "judge": [
        "allowance",
        "checker_programs",
        "cluster",
        "conformance",
        "containment",
        "drivers",
        "echo",
        "forked_node",
        "grading",
        "managers",
        "own_language",
        "precompiled_headers",
        "residents",
        "scripts",
        "shared_folder",
        "small_stack",
    ],
    "stages": [
        "bigcodebench_whole_way",
        "dvc",
        "erratum_checkers",
        "hub_faults",
        "pro_build",
        "pro_whole_way",
        "release_whole_way",
        "rewrite",
        "sample",
        "strengthen",
        "translate",
        "wheel",
    ],
    "evaluate": ["growing_runs", "languages", "recorded_verdicts", "suite_files", "thinking_runs"],
    "server": ["client", "load", "routes", "run_code"],
}


def pytest_xdist_auto_num_workers():
    """Use one worker more than there are cores, since many tests wait for a time limit or a server."""
    return min(machine.cores() + 1, _MOST_WORKERS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Mark the slow tests and each test's group. For workers, put the slow groups first."""
    slow_groups = set()
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
        if _is_slow(item):
            item.add_marker(pytest.mark.slow)
            slow_groups.add(_group_of(item))
    if hasattr(config, "workerinput"):
        items.sort(
            key=lambda item: (_group_of(item) not in _LONGEST_GROUPS, _group_of(item) not in slow_groups)
        )


def _is_slow(item):
    return (
        item.path.stem.removeprefix("test_") in _SLOW_FILES.get(item.path.parent.name, ())
        or item.get_closest_marker("slow") is not None
        or "browser" in item.fixturenames
        or needs_real_data.mark in item.iter_markers()
        or _parameters(item).get("mode") == "podman"  # the first such test builds an image
    )


def _group_of(item):
    """Name the tests that one worker runs together with this one, because they share a slow fixture."""
    if "sample_dataset" in item.fixturenames:
        return "sample"
    if item.path.parent.name == "server":
        return "server"
    parameters = _parameters(item)
    if "browser" in parameters:
        return parameters["browser"]
    language = parameters["runtime"].name if "runtime" in parameters else parameters.get("language")
    if "judging_in" in item.fixturenames and language in _SLOW_COMPILERS:
        return language
    if item.path.name == "test_conformance.py" and language:
        return f"conformance-{language}"
    return f"{item.path.parent.name}/{item.path.name}"


def _parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}
