"""The programs that a model or a maintainer wrote for a task whose statement no reader covers."""

from pathlib import Path

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.judge.engine import Engine
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Task
from multi_lcb.stages.program_folder import ProgramFolder
from multi_lcb.stages.strengthen.written_job import UnfitError, WrittenJob
from multi_lcb.support.errors import HarnessError

LANGUAGE = "python"
VALIDATOR, GENERATOR = "validator.py", "generator.py"

_README = """\
Validators and generators for tasks whose statement no reader covers.
A model's are paid for: keep them with `dvc push`.

<question_id>/validator.py   Reads one input, and ends with status 0 only if it is valid.
<question_id>/generator.py   Reads a line `SEED SIZE` (tiny, small, medium or large), and prints one input.
replies/                     Every reply, under a digest of its request.

You may edit them, or add your own: the next build checks them again.
"""


class WrittenFolder(ProgramFolder):
    def __init__(self, work: Path) -> None:
        super().__init__(work / "strengthen" / "written", _README)

    def get(self, task: Task, name: str) -> Asset | None:
        code = self.read(task, name)
        return None if code is None else Asset(name, LANGUAGE, code)

    def validator_and_generator(self, task: Task) -> tuple[Asset, ...]:
        """Return both programs, or nothing if one is missing."""
        validator, generator = self.get(task, VALIDATOR), self.get(task, GENERATOR)
        return (validator, generator) if validator and generator else ()


def check_validator(engine: Engine, task: Task, validator: Asset) -> None:
    """Raise an UnfitError unless the validator accepts the public tests and refuses junk."""
    _run(engine, WrittenJob(task, validator))


def written_inputs(engine: Engine, task: Task, validator: Asset, generator: Asset) -> tuple[Candidate, ...]:
    """Return the generator's inputs that the validator accepts. Raises an UnfitError if there are none."""
    return _run(engine, WrittenJob(task, validator, generator))


def _run(engine: Engine, job: WrittenJob) -> tuple[Candidate, ...]:
    found = engine.submit(job).result()
    if found.harness_error:
        raise HarnessError(f"running the programs written for {job.task.question_id}: {found.harness_error}")
    if found.fault:
        raise UnfitError(found.fault)
    return found.inputs
