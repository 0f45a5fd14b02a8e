"""Each file of programs/ is filed under the verdict that it must earn for adding two numbers."""

import os
from pathlib import Path

import pytest

from multi_lcb.judge.sandbox.cgroups import Cgroup
from multi_lcb.model.limits import Limits
from tests.support.judging import ADDITION, EVERY_LANGUAGE, RUNTIMES, in_language, problem

PROGRAMS = Path(__file__).parent / "programs"
TIGHT_LIMITS = {
    "time_limit": Limits(cpu_seconds=0.5),  # a limit of 0.4 s or less would close the fast paths
    "memory_limit": Limits(memory_mb=512),
    "output_limit": Limits(output_mb=4),
}
ONE_ADDITION = problem((ADDITION.cases[-1].input, ADDITION.cases[-1].output))
IN_EVERY_LANGUAGE = {
    "accepted/deep_recursion",
    "compile_error/syntax",
    "memory_limit/hoard",
    "runtime_error/crash",
    "time_limit/spin",
}
# These rest on CPython's freeing each object as the interpreter exits, which PyPy does not do.
LEFT_OUT = {
    "pypy": {
        "accepted/prints_as_a_generator_closes",
        "accepted/prints_in_destructor",
        "wrong_answer/prints_in_a_weak_callback",
    }
}
ALL_COLD = os.environ.get("MULTI_LCB_TEST_COLD") == "all"
# A new compiler takes over ten seconds for each of their programs.
SLOW_WHEN_COLD = ("kotlin", "scala")
SHOW_SUBMODULES = """
for package in map(__import__, {}):
    print(sorted(name for name, value in vars(package).items() if type(value) is type(package)))
"""


def programs_of(runtime):
    """A program named as `deep_recursion.pypy.py` is that language's alone, in place of the common one."""
    extension = runtime.extensions[0]
    common = [path for path in sorted(PROGRAMS.glob(f"*/*{extension}")) if len(path.suffixes) == 1]
    own = sorted(PROGRAMS.glob(f"*/*.{runtime.name}{extension}"))
    found = {case_of(path): path for path in [*common, *own]}
    return {case: path for case, path in found.items() if case not in LEFT_OUT.get(runtime.name, ())}


def case_of(path):
    return f"{path.parent.name}/{path.name.partition('.')[0]}"


def is_decided_cold_by_default(runtime, verdict):
    """A failure on a fast path is repeated cold, with the two exceptions of docs/internals/judge.md."""
    if verdict == "compile_error":
        return not (runtime.compile and runtime.compile.same_refusals)
    if verdict == "time_limit":
        return not runtime.run.resident_same_speed
    return verdict != "accepted"


def why_not_cold(runtime, path):
    """Say why a program is not judged with --cold. Python's always are, which tests that mode itself."""
    if runtime.name != "python" and is_decided_cold_by_default(runtime, path.parent.name):
        return "the default mode also takes this verdict from a cold run"
    if runtime.name in SLOW_WHEN_COLD and case_of(path) not in IN_EVERY_LANGUAGE:
        return "a cold Kotlin or Scala compiler is slow"
    return None


@pytest.mark.parametrize(
    ("runtime", "path"),
    [in_language(each, path, name=name) for each in RUNTIMES for name, path in programs_of(each).items()],
)
def test_program_earns_its_verdict(judging_in, mode, runtime, path):
    if mode == "cold" and not ALL_COLD and (reason := why_not_cold(runtime, path)):
        pytest.skip(f"{reason}: set MULTI_LCB_TEST_COLD=all to run it with --cold")
    judging = judging_in(runtime.name, mode, TIGHT_LIMITS.get(path.parent.name, Limits()))
    # A second test shows whether a fast path keeps state. A cold run starts a new process for each.
    task = ONE_ADDITION if (mode, path.parent.name) == ("cold", "accepted") else ADDITION

    judgement = judging.submit(task.job(runtime.name, path.read_text())).result()

    assert judgement.verdict == path.parent.name, judgement
    assert judgement.passed == (path.parent.name == "accepted")
    assert judgement.detail or judgement.verdict in ("accepted", "wrong_answer")


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("memory_limit/*.py")), ids=lambda path: path.stem)
def test_the_memory_limit_holds_where_no_cgroup_is_granted(judging_in, monkeypatch, path):
    monkeypatch.setattr(Cgroup, "create", lambda *_: None)
    judging = judging_in("python", "cold", TIGHT_LIMITS["memory_limit"])

    assert judging.submit(ADDITION.job("python", path.read_text())).result().verdict == "memory_limit"


def test_a_warm_python_shows_a_program_only_the_submodules_that_it_loaded(judging_in):
    def printed(mode, source):
        return judging_in("python", mode).submit(ADDITION.job("python", source)).result().failure.actual

    # Importing typing shows all that the warm parent holds.
    loaded = printed("warm", "import sys, typing; print(*[m for m in sys.modules if m[0] != '_'])").split()
    packages = sorted({name.partition(".")[0] for name in loaded if "." in name} - {"typing", "encodings"})
    assert "collections" in packages
    assert "[...]" not in loaded

    for name in [name for name in loaded if "." not in name]:
        source = f"import {name}\n" + SHOW_SUBMODULES.format(packages)
        assert printed("warm", source) == printed("cold", source), name


@pytest.mark.parametrize("runtime", EVERY_LANGUAGE)
def test_language_has_the_common_cases(runtime):
    assert set(programs_of(runtime)) >= IN_EVERY_LANGUAGE
