"""Turns a LeetCode-style solution into a STDIN/STDOUT program, through its runtime's driver template."""

import re
from functools import cache

import jinja2

from multi_lcb.errors import InputError
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.signature import Signature
from multi_lcb.templates import load_template

_DRIVER = "driver.j2"


def defines_function(runtime: Runtime, code: str, signature: Signature) -> bool:
    """Whether the code has the task's function, and its runtime a driver to call it."""
    return bool(_spellings(runtime, code, signature))


def is_function_solution(runtime: Runtime, code: str, signature: Signature) -> bool:
    """It has the task's function and does not read the input itself."""
    reads = runtime.reads_input is not None and re.search(runtime.reads_input, code)
    return not reads and defines_function(runtime, code, signature)


def with_driver(runtime: Runtime, code: str, signature: Signature, *, for_lcb: bool = False) -> str:
    """The template sees `solution`, `signature`, `preamble`, `function` as the solution spells it, and
    `for_lcb`: whether the solution was written for LiveCodeBench's harness, and so keeps its limits.
    """
    if runtime.defines_function is None:
        raise InputError(f"{runtime.title} has no driver for LeetCode-style solutions")
    spellings = _spellings(runtime, code, signature)
    return _template(runtime).render(
        solution=code,
        signature=signature,
        for_lcb=for_lcb,
        function=spellings[0] if spellings and signature.function not in spellings else signature.function,
        preamble=runtime.program("preamble") or "",
    )


def with_preamble(runtime: Runtime, code: str) -> str:
    """What LiveCodeBench's own harness puts before a program."""
    return (runtime.program("preamble") or "") + code


def _spellings(runtime: Runtime, code: str, signature: Signature) -> list[str]:
    """Of the function. camelCase, PascalCase or snake_case: each language on LeetCode has its own."""
    if runtime.defines_function is None:
        return []
    letters = "_?".join(map(re.escape, signature.function.replace("_", "")))
    pattern = runtime.defines_function.replace("{function}", f"(?P<function>(?i:{letters}))")
    return [found["function"] for found in re.finditer(pattern, code)]


@cache
def _template(runtime: Runtime) -> jinja2.Template:
    return load_template(
        runtime.file(_DRIVER) or runtime.folder / _DRIVER,
        matches=lambda text, pattern: re.findall(pattern, text),
        substitute=lambda text, pattern, new: re.sub(pattern, new, text),
    )
