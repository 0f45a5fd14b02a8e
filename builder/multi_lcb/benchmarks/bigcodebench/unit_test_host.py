"""The program that runs a reference with its unit tests, inside a container. Nothing imports it.

Its input is their source, and its output is JSON: the errors that they met, each with those behind it.
"""

import json
import os
import sys
import tempfile
import unittest
from types import ModuleType
from typing import Any

MODULE = "__test__"  # upstream's name for it, which tests patch things by


class Errors(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.failfast = True
        self.met: list[str] = []

    def note(self, error: BaseException | None) -> None:
        while error is not None and len(self.met) < 10:
            self.met.append(f"{type(error).__name__}: {error}"[:1000])
            error = error.__cause__ or error.__context__
        self.stop()

    def addError(self, test: unittest.TestCase, err: Any) -> None:  # noqa: N802
        self.note(err[1])

    addFailure = addError  # noqa: N815

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:  # noqa: N802
        if err:
            self.note(err[1])


def main() -> None:
    source, errors = sys.stdin.read(), Errors()
    # Taken now: a test may leave any module's functions mocked.
    write, to_json, end, answer = os.write, json.dumps, os._exit, os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.chdir(tempfile.mkdtemp())
    sys.setrecursionlimit(1000)
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = f"{MODULE}.py"
    try:
        exec(compile(source, module.__file__, "exec"), vars(module))
        unittest.defaultTestLoader.loadTestsFromTestCase(module.TestCases).run(errors)
        if not errors.met and errors.testsRun == len(errors.skipped):
            raise unittest.SkipTest("no test ran")
    except BaseException as error:  # noqa: BLE001 (whatever it is, the task does not work here)
        errors.note(error)
    write(answer, to_json(errors.met).encode())
    end(0)


if __name__ == "__main__":
    main()
