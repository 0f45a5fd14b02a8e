"""The programs that a model or a maintainer wrote for a task that lacks inputs or a second source."""

from pathlib import Path

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.judge.engine import Engine
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Task, TestSource
from multi_lcb.stages.program_folder import ProgramFolder
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.brute_force import BruteForceJob
from multi_lcb.stages.strengthen.written_job import UnfitError, WrittenJob
from multi_lcb.stages.translate.folder import MODEL_WRITTEN
from multi_lcb.support.errors import HarnessError

LANGUAGE = "python"
VALIDATOR, GENERATOR, BRUTE_FORCE = "validator.py", "generator.py", "brute_force.py"
_BRUTE_FORCE_SOURCE = "brute force"

_README = """\
Validators and generators for tasks whose statement no reader covers, and brute forces for tasks
whose references come from one source. A model's are paid for: keep them with `dvc push`.

<question_id>/validator.py     Reads one input, and ends with status 0 only if it is valid.
<question_id>/generator.py     Reads a line `SEED SIZE` (tiny, small, medium or large), and prints one input.
<question_id>/brute_force.py   Solves the task in the plainest way. It may be slow.
replies/                       Every reply, under a digest of its request.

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


def as_reference(task: Task, brute_force: Asset) -> Reference:
    return Reference(
        task.question_id,
        brute_force.language,
        brute_force.name,
        brute_force.source,
        model=MODEL_WRITTEN,
        independent_source=_BRUTE_FORCE_SOURCE,
    )


def check_brute_force(engine: Engine, task: Task, tests: TestSource, brute_force: Asset) -> None:
    """Raise an UnfitError unless it passes the public tests that it is quick enough for."""
    _run(engine, BruteForceJob(task, tests, as_reference(task, brute_force)))


def check_validator(engine: Engine, task: Task, validator: Asset) -> None:
    """Raise an UnfitError unless the validator accepts the public tests and refuses junk."""
    _run(engine, WrittenJob(task, validator))


def written_inputs(engine: Engine, task: Task, validator: Asset, generator: Asset) -> tuple[Candidate, ...]:
    """Return the generator's inputs that the validator accepts. Raises an UnfitError if there are none."""
    return _run(engine, WrittenJob(task, validator, generator))


def _run(engine: Engine, job: WrittenJob | BruteForceJob) -> tuple[Candidate, ...]:
    found = engine.submit(job).result()
    if found.harness_error:
        raise HarnessError(f"running the programs written for {job.task.question_id}: {found.harness_error}")
    if found.fault:
        raise UnfitError(found.fault)
    return found.inputs
