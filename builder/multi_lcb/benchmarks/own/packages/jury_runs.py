"""Runs a package's input validator or grader in the sandbox."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.graders.jury import JuryCompileError, build_jury_program
from multi_lcb.judge.jobs import Program
from multi_lcb.model.graders import Asset, TestsGrader
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.errors import HarnessError

if TYPE_CHECKING:
    from multi_lcb.judge.engine import Engine
    from multi_lcb.judge.worker import Worker

_LONGEST_MESSAGE = 300


@dataclass(frozen=True)
class JuryCall:
    arguments: tuple[str, ...]
    stdin: bytes


@dataclass(frozen=True)
class JuryReply:
    status: int | None
    """The exit status, or minus the signal. None if a limit stopped the program."""
    stdout: str = ""
    stderr: str = ""


@dataclass(frozen=True)
class JuryReplies:
    replies: tuple[JuryReply, ...] = ()
    compile_error: str | None = None
    error: str | None = None
    """Why the harness could not run the program."""

    @property
    def verdicts(self) -> set[Verdict]:
        return {Verdict.HARNESS_ERROR if self.error else Verdict.ACCEPTED}


@dataclass(frozen=True, eq=False)
class JuryJob:
    role: str
    assets: tuple[Asset, ...]
    calls: Sequence[JuryCall]

    result_type = JuryReplies

    @property
    def task(self) -> Task:
        return Task(question_id=self.role, grader=TestsGrader(), assets=self.assets)

    @property
    def program(self) -> Program:
        return Program(self.assets[0].language, self.assets[0].source)

    @property
    def built_ins(self) -> list[BuiltIn[Any]]:
        return []

    @property
    def rules(self) -> tuple[object, ...]:
        calls = [(call.arguments, hashlib.sha256(call.stdin).hexdigest()) for call in self.calls]
        return (self.role, [(asset.name, asset.sha256) for asset in self.assets], calls)

    def failed(self, cause: str) -> JuryReplies:
        return JuryReplies(error=cause)

    def run(self, worker: "Worker") -> JuryReplies:
        try:
            program = build_jury_program(worker, self.assets, role=self.role)
        except JuryCompileError as error:
            return JuryReplies(compile_error=str(error))
        replies: list[JuryReply] = []
        for call in self.calls:
            execution = program.run(call.arguments, stdin=call.stdin)
            if execution.stop != "exit":  # each later call could take as long
                return JuryReplies((*replies, *[JuryReply(None)] * (len(self.calls) - len(replies))))
            stdout = execution.stdout[-_LONGEST_MESSAGE:].decode(errors="replace")
            replies.append(JuryReply(execution.status, stdout, execution.stderr[-_LONGEST_MESSAGE:]))
        return JuryReplies(tuple(replies))


def ask_jury(
    engine: "Engine", role: str, assets: tuple[Asset, ...], calls: Sequence[JuryCall]
) -> tuple[JuryReply, ...]:
    """Compile a program, and run it once for each call. Raises a PackageError if it does not compile."""
    found = engine.submit(JuryJob(role, assets, calls)).result()
    if found.error:
        raise HarnessError(f"running a package's {role}: {found.error}")
    if found.compile_error:
        raise PackageError(found.compile_error)
    return found.replies
