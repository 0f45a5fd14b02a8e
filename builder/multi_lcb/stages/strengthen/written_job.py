"""The engine's job that tries a task's written validator, or makes inputs with its written generator."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.benchmarks.well_formed import is_well_formed
from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import CompileError
from multi_lcb.judge.worker import Worker
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Verdict
from multi_lcb.stages.strengthen.choosing import TEXT_BYTES_A_TASK
from multi_lcb.stages.strengthen.runner import passed_a_limit
from multi_lcb.stages.strengthen.voting import MOST_OVERRUNS

_INPUTS_OF_EACH_SIZE = {"tiny": (40, 2), "small": (40, 2), "medium": (10, 8), "large": (4, 32)}
"""How many inputs are asked for, and the megabytes after which no more are."""
_JUNK = "9 ? junk\n"


class UnfitError(Exception):
    """What is wrong with a validator, a generator or a brute force. It shows no hidden test."""


@dataclass(frozen=True)
class WrittenResult:
    inputs: tuple[Candidate, ...] = ()
    fault: str | None = None
    harness_error: str | None = None

    @property
    def verdicts(self) -> set[Verdict]:
        if self.harness_error:
            return {Verdict.HARNESS_ERROR}
        return {Verdict.WRONG_ANSWER if self.fault else Verdict.ACCEPTED}


@dataclass(frozen=True, eq=False)
class WrittenJob:
    """Keeps the generator's inputs that the validator accepts. With no generator, it tries the validator."""

    task: Task
    validator: Asset
    generator: Asset | None = None

    result_type = WrittenResult

    @property
    def program(self) -> Program:
        return Program(self.validator.language, self.validator.source)

    @property
    def built_ins(self) -> list[BuiltIn[Any]]:
        return []

    @property
    def rules(self) -> tuple[object, ...]:
        return (self.validator, self.generator, self.task.public_tests, self.task.signature)

    def failed(self, cause: str) -> WrittenResult:
        return WrittenResult(harness_error=cause)

    def run(self, worker: Worker) -> WrittenResult:
        try:
            if self.generator:
                return WrittenResult(self._keep_valid(worker, self._generate(worker, self.generator)))
            self._try_validator(worker)
        except CompileError as error:
            return WrittenResult(fault=f"It does not compile:\n{error}")
        except UnfitError as error:
            return WrittenResult(fault=str(error))
        return WrittenResult()

    def _try_validator(self, worker: Worker) -> None:
        """Raise an UnfitError unless it accepts the public tests, and refuses one with junk after it."""
        samples = [example.input for example in self.task.public_tests if not example.excluded]
        if not samples:
            raise UnfitError("The task has no valid public test to try it on.")
        for sample, execution in self._run_on(worker, self.validator, samples):
            if execution.error:
                raise UnfitError(f"It refuses a sample: {execution.error.detail}\nInput:\n{sample}")
        for spoiled, execution in self._run_on(worker, self.validator, [f"{samples[0].rstrip()}\n{_JUNK}"]):
            if not execution.error:
                raise UnfitError(f"It accepts a sample that has a line of junk after it.\nInput:\n{spoiled}")

    def _generate(self, worker: Worker, generator: Asset) -> list[Candidate]:
        """Ask the generator for inputs of each size."""
        made: list[Candidate] = []
        failures: list[str] = []
        for size, (count, most_mb) in _INPUTS_OF_EACH_SIZE.items():
            orders = [f"{seed} {size}" for seed in range(count)]
            printed_bytes = overruns = 0
            for order, execution in self._run_on(worker, generator, orders):
                if execution.error:
                    failures.append(f"It fails on the line `{order}`: {execution.error.detail}")
                    overruns += passed_a_limit(execution)
                    continue
                text = _with_line_end(execution.stdout.decode(errors="replace"))
                made.append(Candidate(f"{generator.name}, {size}", size == "large", text))
                printed_bytes += len(execution.stdout)
                if printed_bytes >= most_mb << 20:
                    break
            if overruns >= MOST_OVERRUNS and not made:  # a larger size would do no better
                break
        if not made:
            raise UnfitError(failures[0])
        return made

    def _keep_valid(self, worker: Worker, made: list[Candidate]) -> tuple[Candidate, ...]:
        """Return the inputs that have the task's format and that the validator accepts."""
        made = [each for each in made if is_well_formed(self.task, each.text)]
        if not made:
            raise UnfitError("None of its inputs has exactly the stated format.")
        runs = self._run_on(worker, self.validator, [each.text for each in made])
        errors = [execution.error for _, execution in runs]
        valid = tuple(each for each, error in zip(made, errors, strict=False) if not error)
        if errors[0] and not valid:
            raise UnfitError(
                f"The validator refuses all its inputs: {errors[0].detail}\nInput:\n{made[0].text[:1000]}"
            )
        return valid

    def _run_on(self, worker: Worker, asset: Asset, texts: Iterable[str]) -> Iterator[tuple[str, Execution]]:
        """Yield each text with the program's run on it. It gives up on a program that hangs or floods."""
        # A longer input could never be kept as a test.
        limits = replace(worker.rules.limits_of(self), output_mb=TEXT_BYTES_A_TASK >> 20)
        toolchain = worker.toolchains.get(asset.language, self.task.libraries)
        executable = worker.runner.compile(toolchain, asset.source, limits)
        overruns = 0
        for text in texts:
            execution = worker.runner.run(executable, _with_line_end(text).encode(), limits)
            yield text, execution
            overruns += passed_a_limit(execution)
            if overruns >= MOST_OVERRUNS:
                return


def _with_line_end(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"
