"""A fork of the warm Python gives a program what a new interpreter gives it."""

import pytest

from multi_lcb.judge.toolchains.drivers import with_preamble
from tests.support.judging import ADDITION, RUNTIMES, problem

PYTHON = RUNTIMES.get("python")

SHOW_STATE = """\
import os, sys, threading
print([os.dup(0) for _ in range(4)], os.getsid(0) == os.getpid(), threading.enumerate()[0].name)
for stream in (sys.stdin, sys.stdout, sys.stderr):
    print(stream.fileno(), stream.seekable(), stream.tell() == 0, stream.line_buffering, stream.errors)
    print(stream.name, end=" ")
print(sys.stdin.buffer.read(1), sys.stdin.buffer.tell(), sys.stdin.buffer.seek(0), input())
"""


@pytest.fixture
def judge(judging_in):
    return lambda task, source, mode="warm": (
        judging_in("python", mode).submit(task.job("python", source)).result()
    )


def test_descriptors_and_streams_are_those_of_a_new_interpreter(judge):
    warm, cold = (judge(ADDITION, SHOW_STATE, mode).failure.actual for mode in ("warm", "cold"))

    assert warm == cold
    assert len(warm.splitlines()) == 5


def test_the_preambles_names_are_the_real_streams(judge):
    source = "stdout.write(input() + ' '); print(stdin.readline(), stdout is sys.stdout)"

    assert judge(problem(("a\nb", "a b True")), with_preamble(PYTHON, source)).passed


def test_each_fork_draws_other_random_numbers(judge):
    drawn = {judge(ADDITION, "import random; print(random.getrandbits(64))").failure.actual for _ in range(3)}

    assert len(drawn) == 3


@pytest.mark.parametrize(
    ("seconds", "megabytes", "verdict"),
    [(0, 0, "accepted"), (0.15, 0, "accepted"), (0.15, 40, "runtime_error")],
)
def test_a_test_that_may_have_built_much_pays_for_the_interpreters_exit(judge, seconds, megabytes, verdict):
    # Only the whole exit calls this hook. The split name keeps the program on the fast path.
    source = f"""
import time
native = __import__("cty" + "pes")
native.pythonapi.Py_AtExit(native.pythonapi.abort)
built = b"x" * ({megabytes} << 20)
while time.process_time() < {seconds}: pass
print(input())
"""

    assert judge(problem(("1", "1")), source).verdict == verdict
