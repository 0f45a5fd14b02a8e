"""Each file of programs/ is filed under the verdict that it must earn for adding two numbers."""

from pathlib import Path

import pytest

from multi_lcb.judge.sandbox.cgroups import Cgroup
from multi_lcb.judge.settings import Limits
from tests.support.judging import ADDITION, EVERY_LANGUAGE, RUNTIMES, in_language

PROGRAMS = Path(__file__).parent / "programs"
TIGHT_LIMITS = {
    "time_limit": Limits(cpu_seconds=1),
    "memory_limit": Limits(memory_mb=512),
    "output_limit": Limits(output_mb=4),
}
IN_EVERY_LANGUAGE = {
    "accepted/deep_recursion",
    "compile_error/syntax",
    "memory_limit/hoard",
    "runtime_error/crash",
    "time_limit/spin",
}


def programs_of(runtime):
    return {f"{p.parent.name}/{p.stem}": p for p in sorted(PROGRAMS.glob(f"*/*{runtime.extensions[0]}"))}


@pytest.mark.parametrize(
    ("runtime", "path"),
    [in_language(each, path, name=name) for each in RUNTIMES for name, path in programs_of(each).items()],
)
def test_program_earns_its_verdict(executor_for, mode, runtime, path):
    executor = executor_for(runtime.name, mode, TIGHT_LIMITS.get(path.parent.name, Limits()))

    judgement = executor.submit(ADDITION.job(runtime.name, path.read_text())).result()

    assert judgement.verdict == path.parent.name, judgement
    assert judgement.passed == (path.parent.name == "accepted")
    assert judgement.detail or judgement.verdict in ("accepted", "wrong_answer")


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("memory_limit/*.py")), ids=lambda path: path.stem)
def test_the_memory_limit_holds_where_no_cgroup_is_granted(executor_for, monkeypatch, path):
    monkeypatch.setattr(Cgroup, "create", lambda *_: None)
    executor = executor_for("python", "cold", TIGHT_LIMITS["memory_limit"])

    assert executor.submit(ADDITION.job("python", path.read_text())).result().verdict == "memory_limit"


@pytest.mark.parametrize("runtime", EVERY_LANGUAGE)
def test_language_has_the_common_cases(runtime):
    assert set(programs_of(runtime)) >= IN_EVERY_LANGUAGE
