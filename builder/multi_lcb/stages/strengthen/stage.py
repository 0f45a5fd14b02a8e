"""Gives each task its generated tests, or the reason why it has none."""

import logging
from dataclasses import dataclass, replace

import pyarrow

from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.benchmarks.candidates import Candidate, Candidates
from multi_lcb.judge.engine import Engine
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Generated
from multi_lcb.stages.converted import converted
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen import asking, folder
from multi_lcb.stages.strengthen.choosing_job import ChoosingJob
from multi_lcb.stages.strengthen.folder import Strengthened
from multi_lcb.stages.strengthen.inputs import SEED, InputsRecord, make_inputs
from multi_lcb.stages.strengthen.voters import read_references
from multi_lcb.stages.strengthen.voting import FEWEST_SOURCES, Disagreement, sources_of
from multi_lcb.stages.strengthen.written import WrittenFolder
from multi_lcb.stages.strengthen.written_job import WrittenJob
from multi_lcb.stages.validate.ledger import open_ledger
from multi_lcb.store.work_cache import WorkCache
from multi_lcb.support import progress
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import HarnessError
from multi_lcb.support.files import source_files
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_REVIEW = "strengthen-review.json"
_TOO_FEW_SOURCES = "its passing references come from fewer than two independent sources"


@dataclass(frozen=True)
class StrengthenReview:
    """Each map is by task."""

    disagreements: dict[str, tuple[Disagreement, ...]]
    without_tests: dict[str, str]


REVIEW_FORMAT = Format(
    "strengthen-review", StrengthenReview, f"{_REVIEW}: what to read after generating tests", closed=True
)


def strengthen(settings: BuildSettings) -> None:
    """Generate every task's tests. A model first writes the generators that are missing, if one is named."""
    work = settings.work_folder
    WrittenFolder(work).create()
    tasks: list[Strengthened] = []
    if settings.most_generated_tests:
        with Engine(settings.judge) as engine:
            strengthener = _Strengthener(settings, engine)
            if settings.authoring.model:
                asking.write_generators(settings, engine, strengthener.tasks_without_generator())
            tasks = strengthener.strengthen_all()
    folder.write_strengthened(work, tasks)
    review = StrengthenReview(
        {task.question_id: task.disagreements for task in tasks if task.disagreements},
        {task.question_id: task.generated.why_none for task in tasks if task.generated.why_none},
    )
    REVIEW_FORMAT.write(work / _REVIEW, review)
    if review.disagreements:
        count = counted(len(review.disagreements), "task")
        log.warning("strengthen: references disagree on inputs of %s: see %s", count, work / _REVIEW)


def estimate(settings: BuildSettings) -> RequestEstimate:
    """Count the requests for the validators and generators that a model would be asked to write."""
    if not settings.most_generated_tests:
        return RequestEstimate()
    with Engine(settings.judge) as engine:
        return asking.estimate_generators(settings, _Strengthener(settings, engine).tasks_without_generator())


class _Strengthener:
    """Takes each task through three steps: make inputs, choose voters, choose tests.

    Each step has a work cache, so an edit redoes a later step only if the earlier one's result changes.
    """

    def __init__(self, settings: BuildSettings, engine: Engine) -> None:
        work, reuse = settings.work_folder, settings.judge.cache
        self._settings = settings
        self._engine = engine
        self._converted = converted(settings)
        self._tasks = self._converted.tasks()
        self._errata = settings.benchmark.load_errata(settings.errata)
        self._references = read_references(settings)
        self._written = WrittenFolder(work)
        input_code = (make_inputs, settings.benchmark.candidate_inputs)
        self._inputs = WorkCache(work / "strengthen/inputs.jsonl", InputsRecord, input_code, reuse=reuse)
        self._ledger = open_ledger(engine, work / "strengthen/trials.jsonl")
        self._tests = WorkCache(
            work / folder.TESTS / "chosen.jsonl", Strengthened, [folder.write_tests], reuse=reuse
        )
        self._chosen_anew: list[Task] = []

    def strengthen_all(self) -> list[Strengthened]:
        # Each thread holds one task's inputs, so there are no more threads than workers.
        tasks = progress.map_in_threads(
            self._strengthen, self._tasks, self._engine.size, "strengthen", lambda task: task.question_id
        )
        self._inputs.save()
        self._ledger.save()
        self._tests.save()
        for path in set(source_files(self._tests.path.parent)) - self._tests.files:
            path.unlink()
        counts = [task.generated.count for task in tasks if task.generated.count]
        log.info(
            "strengthen: %s for %d of %s; the tests of %d were chosen anew",
            counted(sum(counts), "generated test"),
            len(counts),
            counted(len(tasks), "task"),
            len(self._chosen_anew),
        )
        return tasks

    def tasks_without_generator(self) -> list[Task]:
        """List the tasks that lack nothing but inputs, with the newest first."""
        tasks = [
            task
            for task in self._tasks
            if not self._why_not(task)
            and not self._written.validator_and_generator(task)
            and self._candidates(task).why_none
        ]
        return sorted(tasks, key=lambda task: task.contest_date or "", reverse=True)

    def _strengthen(self, task: Task) -> Strengthened:
        if why_none := self._why_not(task):
            return Strengthened(task.question_id, Generated(why_none=why_none))

        inputs: tuple[Candidate, ...] | None = None
        record = self._inputs.get(self._inputs_key(task))
        if record is None:
            inputs, record = self._make_inputs(task)
        if record.why_none:
            if self._written.validator_and_generator(task):  # a maintainer can mend them
                log.warning("strengthen: task %s: %s", task.question_id, record.why_none)
            return Strengthened(task.question_id, Generated(why_none=record.why_none))

        job = self._choosing_job(task)
        if len(sources_of(job.voters)) < FEWEST_SOURCES:
            return Strengthened(task.question_id, Generated(why_none=_TOO_FEW_SOURCES, assets=record.assets))

        key = self._tests.key(
            task.question_id, self._engine.rules.digest_of(job), record.sha256, pyarrow.__version__
        )
        done = self._tests.get(key)
        if done is None:
            if inputs is None:
                inputs, _ = self._make_inputs(task)
            done = self._choose_tests(replace(job, inputs=inputs))
            self._tests.put(key, done, [done.generated.file] if done.generated.count else [])
        return replace(done, generated=replace(done.generated, assets=record.assets))

    def _why_not(self, task: Task) -> str | None:
        """Say why the task can have no generated tests, as far as is known without running anything."""
        if not task.gradable:
            return "it is not gradable"
        if task.interactive:
            return "it is interactive"
        if len(sources_of(self._references[task.question_id].candidates)) < FEWEST_SOURCES:
            return _TOO_FEW_SOURCES
        return None

    def _candidates(self, task: Task) -> Candidates:
        return self._settings.benchmark.candidate_inputs(task, self._errata.get(task.question_id), SEED)

    def _inputs_key(self, task: Task) -> str:
        assets = self._written.validator_and_generator(task)
        written = self._engine.rules.digest_of(WrittenJob(task, *assets)) if assets else None
        row = replace(task, tests_file="").to_row()
        return self._inputs.key(row, repr(self._errata.get(task.question_id)), written)

    def _make_inputs(self, task: Task) -> tuple[tuple[Candidate, ...], InputsRecord]:
        assets = self._written.validator_and_generator(task)
        inputs, record = make_inputs(self._engine, task, self._candidates(task), assets)
        self._inputs.put(self._inputs_key(task), record)
        return inputs, record

    def _choosing_job(self, task: Task) -> ChoosingJob:
        """Return the task's job, as yet without its inputs."""
        voters, wrong = self._references[task.question_id].choose_voters(self._ledger)
        needed = sorted({(each.language, each.libraries_on(task)) for each in (*voters, *wrong)})
        toolchains = [self._engine.rules.toolchains.get(name, libraries) for name, libraries in needed]
        digests = tuple(toolchain.verdict_digest for toolchain in toolchains)
        most = self._settings.most_generated_tests
        return ChoosingJob(task, self._converted, tuple(voters), tuple(wrong), digests, most)

    def _choose_tests(self, job: ChoosingJob) -> Strengthened:
        chosen = self._engine.submit(job).result()
        if chosen.harness_error:
            raise HarnessError(f"generating tests for {job.task.question_id}: {chosen.harness_error}")
        self._chosen_anew.append(job.task)
        return folder.write_tests(self._settings.work_folder, job.task, job.inputs, chosen)
