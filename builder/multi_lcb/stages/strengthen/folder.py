"""The stage's output: a file of tests for each task, and a record of them that `package` reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from multi_lcb.benchmarks.storing import Converted
from multi_lcb.model.evidence import Outvoted, Votes
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Generated, Test, digest_tests
from multi_lcb.stages.program_folder import file_name_of
from multi_lcb.stages.strengthen.choosing_job import ChoosingJob, ChosenTest, ChosenTests
from multi_lcb.stages.strengthen.voting import Standing
from multi_lcb.store import tables
from multi_lcb.support.documents import Format
from multi_lcb.support.files import replacing

_CONFIG = "tests_generated"
TESTS = "strengthen/tasks"
_RECORD = "strengthen/generated.json"
_NO_AGREEMENT = "its references agree on no new input within a third of the time limit"


@dataclass(frozen=True)
class Strengthened:
    """What the stage made of one task."""

    question_id: str
    generated: Generated
    kinds: tuple[str, ...] = ()
    """The kinds of its tests' inputs."""
    sources: tuple[str, ...] = ()
    """The independent sources that agreed on some answer."""
    votes: Votes = field(default_factory=Votes)
    standing: Standing = field(default_factory=Standing)

    @property
    def had_a_split_vote(self) -> bool:
        return bool(self.votes.outvoted or self.votes.undecided)


_RECORD_FORMAT = Format("strengthened", list[Strengthened], "What the strengthen stage made", private=True)


def write_tests(work: Path, job: ChoosingJob, chosen: ChosenTests, suffix: str) -> Strengthened:
    """Write the task's chosen tests into the stage's folder. `suffix` tells one task's files apart."""
    task = job.task
    if not chosen.tests:
        why_none = _NO_AGREEMENT
        if chosen.brute_force_fault:
            why_none = f"its brute force is unfit. {chosen.brute_force_fault}"
        return Strengthened(task.question_id, Generated(why_none=why_none), votes=Votes((), chosen.undecided))
    tests, inputs = [], (*job.inputs, *chosen.found)
    outvoted: dict[int, Outvoted] = {}
    for index, each in enumerate(chosen.tests, task.test_count):
        candidate = inputs[each.input]
        origin = f"{candidate.kind}; {_who_answered(each)}"
        tests.append(Test(index, candidate.text, each.output, group="generated", origin=origin))
        for position in each.outvoted:
            voter = job.voters[position]
            outvoted.setdefault(position, Outvoted(voter.source, voter.language, voter.sha256, index))
    name = f"{file_name_of(task)}{suffix}.parquet"
    with replacing(work / TESTS / name) as scratch:
        tables.write_tests(scratch, [(task.question_id, tests)])
    return Strengthened(
        task.question_id,
        Generated(len(tests), digest_tests(tests), name),
        kinds=tuple(sorted({inputs[each.input].kind for each in chosen.tests})),
        sources=tuple(sorted({source for each in chosen.tests for source in each.sources})),
        votes=Votes(tuple(outvoted.values()), chosen.undecided),
        standing=chosen.standing,
    )


def _who_answered(test: ChosenTest) -> str:
    if len(test.sources) == 1:
        return f"answered by {test.sources[0]}, which agrees with the brute force on small inputs"
    return f"agreed by {', '.join(test.sources)}"


def write_strengthened(work: Path, strengthened: list[Strengthened]) -> None:
    _RECORD_FORMAT.write(work / _RECORD, strengthened)


def read_strengthened(work: Path) -> list[Strengthened]:
    """Read what the stage made of each task. The list is empty in a build without generated tests."""
    return _RECORD_FORMAT.load_own(work / _RECORD)


def add_to_dataset(work: Path, tasks: Sequence[Task], dataset: Path) -> list[Task]:
    """Write the generated tests into a dataset's folder, one file a release. Return tasks that name them."""
    generated = {each.question_id: each.generated for each in read_strengthened(work)}
    strict = any(each.count for each in generated.values())
    tasks = [replace(task, generated=replace(generated[task.question_id], strict=strict)) for task in tasks]
    with_tests = [task.with_generated_tests() for task in tasks if generated[task.question_id].count]
    source, files = Converted(work / TESTS), {}
    for release in dict.fromkeys(task.release for task in with_tests):
        members = ((task, source.tests(task)) for task in with_tests if task.release == release)
        for task in Converted(dataset).write_tests(f"{_CONFIG}/{release}", members):
            files[task.question_id] = task.tests_file
    return [with_generated_file(task, files.get(task.question_id, "")) for task in tasks]


def with_generated_file(task: Task, name: str) -> Task:
    if task.generated is None:
        return task
    return replace(task, generated=replace(task.generated, file=name))
