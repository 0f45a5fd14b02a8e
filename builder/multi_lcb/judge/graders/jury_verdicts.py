"""Reads the verdict of a checker or an interactor from the way that it ended.

See docs/reference/checkers.md.
"""

import signal
from decimal import Decimal

from multi_lcb.judge.checkers import decimals
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.model.graders import GroupRules
from multi_lcb.model.verdicts import RIGHT, Mark, Verdict

INPUT, OUTPUT, ANSWER, FEEDBACK = "input.txt", "output.txt", "answer.txt", "feedback/"
_MESSAGE, _SCORE, _MULTIPLIER = (
    f"{FEEDBACK}{name}.txt" for name in ("judgemessage", "score", "score_multiplier")
)
EMPTY_FEEDBACK = {_MESSAGE: b""}
"""A container has a folder only if a file lies in it."""

TESTLIB_RIGHT, TESTLIB_WRONG, TESTLIB_FAIL, TESTLIB_POINTS = 0, (1, 2, 4, 8), 3, 7
KATTIS_RIGHT, _KATTIS_WRONG = 42, 43
PYTHON_CRASH = 70
"""The exit status after an uncaught exception. No convention gives it a meaning."""

_LONGEST_MESSAGE = 1000


def testlib_mark(execution: Execution, role: str) -> Mark:
    """Read testlib's exit status. Points are neither right nor wrong."""
    if execution.succeeded:
        return RIGHT
    said = shortened(execution.messages)
    if exit_status(execution) in TESTLIB_WRONG:
        return Mark(Verdict.WRONG_ANSWER, said)
    return failed(role, ending(execution), said)


def kattis_mark(execution: Execution, rules: GroupRules, role: str) -> Mark:
    """Read Kattis's exit status, and the files of the feedback folder."""
    feedback = execution.files.get(_MESSAGE, b"").decode(errors="replace")
    said = shortened(f"{feedback.strip()}\n{execution.messages}".strip())
    status = exit_status(execution)
    if status == _KATTIS_WRONG:
        return Mark(Verdict.WRONG_ANSWER, said)
    if status != KATTIS_RIGHT:
        return failed(role, ending(execution), said)
    for name, least, most in ((_SCORE, rules.least_score, rules.most_score), (_MULTIPLIER, 1.0, None)):
        if name not in execution.files or (least is None and most is None):
            continue
        if (score := decimals.parse(execution.files[name].strip())) is None:
            return failed(role, f"wrote no number to {name}", said)
        too_low = least is not None and score < Decimal(repr(least))
        too_high = most is not None and score > Decimal(repr(most))
        if too_low or too_high:
            full = f"at least {least:g}" if too_low else f"at most {most:g}"
            detail = f"{name.removeprefix(FEEDBACK)} is {score:.12g}, and full marks take {full}\n{said}"
            return Mark(Verdict.WRONG_ANSWER, detail.strip())
    return RIGHT


def exit_status(execution: Execution) -> int | None:
    """Return the exit status, or minus the signal. It is None if the program was stopped."""
    return execution.status if execution.stop == "exit" else None


def ending(execution: Execution) -> str:
    """Say how a program of the jury failed."""
    if execution.stop != "exit":
        return f"passed its {execution.stop} limit"
    if execution.status < 0:
        return f"crashed with signal {-execution.status} ({signal.strsignal(-execution.status)})"
    return f"failed with exit status {execution.status}"


def failed(role: str, how: str, said: str) -> Mark:
    """Return the mark for a checker's or an interactor's own failure."""
    return Mark(Verdict.HARNESS_ERROR, f"the {role} {how}: {said}" if said else f"the {role} {how}")


def shortened(said: str) -> str:
    """Keep both ends of a long message: a compiler puts the cause first, and a traceback puts it last."""
    half = _LONGEST_MESSAGE // 2
    return said if len(said) <= _LONGEST_MESSAGE else f"{said[:half]} [...] {said[-half:]}"
