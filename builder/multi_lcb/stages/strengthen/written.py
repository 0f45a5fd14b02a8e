"""A task's own validator and generator, for where no reader covers its statement. Both run in a container."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from multi_lcb.benchmarks.lcb.well_formed import is_well_formed
from multi_lcb.errors import HarnessError
from multi_lcb.files import write_text
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test, digest_tests
from multi_lcb.model.verdicts import Grading, Mark, Verdict
from multi_lcb.stages.strengthen.panel import Input
from multi_lcb.stages.translate.folder import file_name_of

LANGUAGE = "python"
VALIDATOR, GENERATOR = "validator.py", "generator.py"
_INPUTS_OF_EACH_SIZE = {"tiny": 40, "small": 40, "medium": 10, "large": 4}
_JUNK = "9 ? junk\n"

_README = """\
Validators and generators for tasks whose statement no reader covers.
A model's are paid for: keep them with `dvc push`.

<question_id>/validator.py   Reads one input, and ends with status 0 only if it is valid.
<question_id>/generator.py   Reads a line `SEED SIZE` (tiny, small, medium or large), and prints one input.
replies/                     Every reply, under a digest of its request.

You may edit them, or add your own: the next build checks them again.
"""


class WrittenFolder:
    def __init__(self, work: Path) -> None:
        self._folder = work / "strengthen" / "written"
        self.replies = self._folder / "replies"

    def create(self) -> None:
        write_text(self._folder / "README.txt", _README)

    def get(self, task: Task, name: str) -> Asset | None:
        path = self._folder / file_name_of(task) / name
        return (
            Asset(name, LANGUAGE, path.read_text("utf-8-sig", errors="replace")) if path.is_file() else None
        )

    def both(self, task: Task) -> tuple[Asset, ...]:
        """The validator and the generator, or nothing."""
        validator, generator = self.get(task, VALIDATOR), self.get(task, GENERATOR)
        return (validator, generator) if validator and generator else ()

    def keep(self, task: Task, asset: Asset) -> None:
        write_text(self._folder / file_name_of(task) / asset.name, asset.source)


class UnfitError(Exception):
    """What is wrong with a validator or a generator. It tells nothing of a hidden test."""


@dataclass(frozen=True)
class _Given:
    cases: tuple[Test, ...]

    def tests(self, task: Task) -> list[Test]:
        return list(self.cases)


def vet_validator(engine: Engine, task: Task, validator: Asset) -> None:
    """It must accept the public tests, and be able to refuse."""
    samples = [example.input for example in task.public_tests if not example.excluded]
    if not samples:
        raise UnfitError("The task has no valid public test to try it on.")
    spoiled = f"{samples[0].rstrip()}\n{_JUNK}"
    *on_samples, on_spoiled = _run(engine, task, validator, [*samples, spoiled])
    for sample, refusal in zip(samples, on_samples, strict=True):
        if isinstance(refusal, Mark):
            raise UnfitError(f"It refuses a sample: {refusal.detail}\nInput:\n{sample}")
    if not isinstance(on_spoiled, Mark):
        raise UnfitError(f"It accepts a sample that has a line of junk after it.\nInput:\n{spoiled}")


def written_inputs(engine: Engine, task: Task, validator: Asset, generator: Asset) -> list[Input]:
    """Those of the generator's that the validator accepts."""
    orders = [(seed, size) for size, count in _INPUTS_OF_EACH_SIZE.items() for seed in range(count)]
    printed = _run(engine, task, generator, [f"{seed} {size}\n" for seed, size in orders])
    made = [
        Input(f"{GENERATOR}, {size}", size == "large", text if text.endswith("\n") else text + "\n")
        for (_, size), text in zip(orders, printed, strict=True)
        if isinstance(text, str)
    ]
    if isinstance(first := printed[0], Mark) and not made:
        raise UnfitError(f"It fails on the line `{orders[0][0]} {orders[0][1]}`: {first.detail}")
    if not (made := [each for each in made if is_well_formed(task, each.text)]):
        raise UnfitError("None of its inputs has exactly the stated format.")
    answers = _run(engine, task, validator, [each.text for each in made])
    valid = [each for each, answer in zip(made, answers, strict=True) if not isinstance(answer, Mark)]
    if isinstance(first := answers[0], Mark) and not valid:
        raise UnfitError(
            f"The validator refuses all its inputs: {first.detail}\nInput:\n{made[0].text[:1000]}"
        )
    return valid


def _run(engine: Engine, task: Task, asset: Asset, inputs: Sequence[str]) -> list[str | Mark]:
    """What the program prints on each input, or how it fails."""
    tests = tuple(Test(index, text, "") for index, text in enumerate(inputs))
    given = replace(task, test_count=len(tests), tests_sha256=digest_tests(tests))
    job = GradingJob(given, Program(asset.language, asset.source), (), _Given(tests), keep_output=True)
    grading: Grading = engine.submit(job).result()
    if grading.error and grading.error.verdict is Verdict.COMPILE_ERROR:
        raise UnfitError(f"It does not compile:\n{grading.error.detail}")
    if grading.error:
        raise HarnessError(f"running {asset.name} of {task.question_id}: {grading.error.detail}")
    return [test.error or test.output or "" for test in grading.tests]
