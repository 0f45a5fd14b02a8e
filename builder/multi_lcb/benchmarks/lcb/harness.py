"""What LiveCodeBench's own harness adds to a program."""

from multi_lcb.judge.toolchains.drivers import is_function_solution, with_driver, with_preamble
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task

LCB_LANGUAGE = "python"
"""Of a row of LiveCodeBench's that names none."""


def lcb_source(code: str, task: Task, runtime: Runtime) -> str:
    """The STDIN/STDOUT program that does what the harness does with `code`."""
    if task.signature and is_function_solution(runtime, code, task.signature):
        return with_driver(runtime, code, task.signature, for_lcb=True)
    return with_preamble(runtime, code)
