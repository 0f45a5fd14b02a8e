"""JavaScript and TypeScript fork from a warm Node. A failure there is run again, which would hide a fault."""

import time
from dataclasses import replace
from pathlib import Path

import pytest

from multi_lcb.judge.sandbox.runner import Runner
from multi_lcb.model.limits import Limits
from tests.support.judging import ADDITION, RUNTIMES, problem

ACCEPTED = Path(__file__).parent / "programs" / "accepted"
# A deep recursion takes about a third of the time limit, so either way may decide it.
QUICK = [path for path in sorted(ACCEPTED.glob("*.[jt]s")) if path.stem != "deep_recursion"]
NOT_FORKED = {"collects_in_parallel"}


@pytest.fixture
def executions(monkeypatch):
    seen, run = [], Runner.run

    def noted(*arguments):
        seen.append(run(*arguments))
        return seen[-1]

    monkeypatch.setattr(Runner, "run", noted)
    return seen


@pytest.fixture
def printed(judging_in, executions):
    """What a fork prints for each input."""

    def run(source, *inputs):
        judging = judging_in("javascript")
        outputs = []
        for text in inputs:
            executions.clear()
            judging.submit(problem((text, "unexpected")).job("javascript", source)).result()
            assert executions[0].way == "resident"
            outputs.append(executions[0].stdout.decode().strip())
        return outputs

    return run


@pytest.mark.parametrize("path", QUICK, ids=lambda path: path.name)
def test_a_fork_decides_each_test_of_a_right_program(judging_in, executions, path):
    language = RUNTIMES.get(path.suffix[1:]).name
    judging = judging_in(language)
    executions.clear()

    assert judging.submit(ADDITION.job(language, path.read_text())).result().passed
    way = "fast" if path.stem in NOT_FORKED else "resident"
    assert [execution.way for execution in executions] == [way, way]


def test_each_fork_has_random_numbers_of_its_own(printed):
    source = "prompt(); console.log(Math.random(), require('crypto').randomUUID())"

    assert len(set(" ".join(printed(source, "1", "1", "1")).split())) == 6


def test_a_fork_s_clocks_leave_out_the_time_that_its_parent_waited(printed):
    source = """prompt();
    const off = Math.abs(performance.timeOrigin + performance.now() - Date.now());
    console.log(performance.now() / 1000, process.uptime(), off / 1000)"""

    [before] = printed(source, "1")
    time.sleep(1.5)
    [after] = printed(source, "1")

    assert [*map(float, after.split())] == pytest.approx([*map(float, before.split())], abs=1)


def test_a_pipe_carries_more_than_it_holds(printed):
    source = """const fs = require("fs");
    fs.writeFileSync("/dev/stdout", fs.readFileSync("/dev/stdin"))"""
    text = "x" * (3 << 20)

    assert printed(source, text) == [text]


def test_a_fork_shares_no_pipe_with_another(printed):
    source = """const fs = require("fs");
    prompt();
    for (let number = 3; number < 64; number++) {
      try { console.log(fs.readlinkSync(`/proc/self/fd/${number}`)); } catch {}
    }"""

    first, second = (
        {name for name in each.split() if name[-2].isdigit()} for each in printed(source, "1", "1")
    )

    assert first
    assert not first & second


def test_a_module_does_not_make_the_next_program_one(judging_in, executions):
    judging = judging_in("typescript")
    # No other test has these limits, so the module is the parent's first program.
    judging = replace(judging, limits=Limits(memory_mb=2000))
    executions.clear()

    for source in ("await 0; console.log(typeof module)", "console.log(typeof module)"):
        expected = "undefined" if "await" in source else "object"
        assert (
            judging.submit(problem(("", expected)).job("typescript", f"prompt(); {source}")).result().passed
        )

    assert [execution.way for execution in executions] == ["resident", "resident"]
