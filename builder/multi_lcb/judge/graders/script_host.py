"""Runs inside a suite's own container, as its resident process. Nothing imports it.

Each call of `runner` ends one request of the supervisor, and the next request brings the program's answer.
"""

import io
import json
import linecache
import os
import sys
import threading
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

SUITE = "suite.py"
KEPT_CHARACTERS = 4000


class Host:
    def __init__(self) -> None:
        self.channel = os.dup(0)
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, 0)
        os.dup2(null, 1)
        self.printed = sys.stdout = sys.stderr = io.StringIO()
        self.calls = 0
        self.one_at_a_time = threading.Lock()

    def next_request(self) -> Any:
        os.write(self.channel, b"0\n")
        os.read(self.channel, 64)
        return json.loads(Path("/io/stdin").read_bytes())

    def send(self, **event: object) -> Any:
        Path("/io/stdout").write_text(json.dumps(event))
        return self.next_request()

    def runner(self, stdin_text: str | None = "", *more: object, **named: object) -> tuple[str, int]:
        """Suites rely on BigCodeBench-MultiPL's name for the argument, and on text mode's line ends."""
        with self.one_at_a_time:
            if more or named or not isinstance(stdin_text, str | None):
                self.finish("broken", "it gave the runner something other than one text")
            self.calls += 1
            answer = self.send(event="run", text=stdin_text or "")
        return answer["stdout"].replace("\r\n", "\n").replace("\r", "\n"), answer["exit_code"]

    def finish(self, event: str, text: str = "") -> None:
        self.send(
            event=event, text=text[-KEPT_CHARACTERS:], printed=self.printed.getvalue()[-KEPT_CHARACTERS:]
        )

    def serve(self) -> None:
        request = self.next_request()
        source = request["suite"]
        suite = sys.modules["suite"] = ModuleType("suite")
        suite.__file__ = SUITE
        linecache.cache[SUITE] = (
            len(source),
            None,
            source.splitlines(keepends=True),
            SUITE,
        )  # for tracebacks
        try:
            exec(compile(source, SUITE, "exec"), vars(suite))
            suite.test_cases(self.runner)
        except BaseException as error:  # noqa: BLE001 (any exception is the suite's verdict)
            if not (isinstance(error, SystemExit) and not error.code):
                at_fault = not self.calls or is_mistake_in_suite(error)
                self.finish("broken" if at_fault else "failed", traceback.format_exc())
        self.finish(*(("passed",) if self.calls else ("broken", "it never ran the program")))


def is_mistake_in_suite(error: BaseException) -> bool:
    """An error that no output of a program can have caused."""
    raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
    not_in_module = isinstance(error, AttributeError) and isinstance(error.obj, ModuleType)
    return raised_in == SUITE and (
        type(error) is NameError or isinstance(error, ImportError) or not_in_module
    )


if __name__ == "__main__":
    Host().serve()
