"""Gives each task its generated tests, or the reason why it has none."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import compress
from pathlib import Path

import pyarrow

from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.benchmarks.candidates import Candidate, Candidates
from multi_lcb.judge.engine import Engine
from multi_lcb.model.evidence import Disagreement, Outvoted
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Generated
from multi_lcb.stages.converted import converted
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen import asking, folder
from multi_lcb.stages.strengthen.brute_force import can_be_checked
from multi_lcb.stages.strengthen.choosing_job import ChoosingJob
from multi_lcb.stages.strengthen.folder import Strengthened
from multi_lcb.stages.strengthen.inputs import SEED, InputsRecord, make_inputs
from multi_lcb.stages.strengthen.revision import revise
from multi_lcb.stages.strengthen.rule import sources_of
from multi_lcb.stages.strengthen.voters import read_references
from multi_lcb.stages.strengthen.voting import FEWEST_SOURCES
from multi_lcb.stages.strengthen.written import BRUTE_FORCE, WrittenFolder, as_reference
from multi_lcb.stages.strengthen.written_job import WrittenJob
from multi_lcb.stages.validate.ledger import open_ledger
from multi_lcb.stages.validate.matrix import REVISED, Matrix, read_matrix, write_matrix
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
    """Those that no vote has decided."""
    without_tests: dict[str, str]
    outvoted: dict[str, tuple[Outvoted, ...]] = field(default_factory=dict)


REVIEW_FORMAT = Format(
    "strengthen-review", StrengthenReview, f"{_REVIEW}: what to read after generating tests", closed=True
)


def strengthen(settings: BuildSettings) -> None:
    """Generate every task's tests. A model first writes the programs that are missing, if one is named."""
    work = settings.work_folder
    WrittenFolder(work).create()
    tasks: list[Strengthened] = []
    if settings.most_generated_tests:
        # A reference is compiled for its trial, and then again to vote.
        with Engine(replace(settings.judge, keep_compiled=True)) as engine:
            strengthener = _Strengthener(settings, engine)
            if settings.authoring.model:
                asking.write_programs(settings, engine, strengthener.lacking(strengthener.voters_of))
            tasks, matrix = strengthener.strengthen_all(read_matrix(work))
        write_matrix(work, matrix, REVISED)
    folder.write_strengthened(work, tasks)
    _write_review(work / _REVIEW, tasks)


def estimate(settings: BuildSettings) -> RequestEstimate:
    """Count the requests for generators and brute forces. No reference is judged, so it may be too low."""
    if not settings.most_generated_tests:
        return RequestEstimate()
    with Engine(settings.judge) as engine:
        strengthener = _Strengthener(settings, engine)
        return asking.estimate_programs(settings, strengthener.lacking(strengthener.likely_voters_of))


def _write_review(path: Path, tasks: Sequence[Strengthened]) -> None:
    review = StrengthenReview(
        {task.question_id: task.votes.undecided for task in tasks if task.votes.undecided},
        {task.question_id: task.generated.why_none for task in tasks if task.generated.why_none},
        {task.question_id: task.votes.outvoted for task in tasks if task.votes.outvoted},
    )
    REVIEW_FORMAT.write(path, review)
    if review.outvoted:
        count = counted(len(review.outvoted), "task")
        log.warning("strengthen: a reference is outvoted on %s: see %s", count, path)
    if review.disagreements:
        count = counted(len(review.disagreements), "task")
        log.warning("strengthen: references disagree on inputs of %s: see %s", count, path)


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
        self._chosen_anew: set[str] = set()

    def strengthen_all(self, matrix: Matrix) -> tuple[list[Strengthened], Matrix]:
        """Return what was made of each task, and the validation as the votes have revised it."""
        # Each thread holds one task's inputs, so there are no more threads than workers.
        tasks = progress.map_in_threads(
            self._strengthen, self._tasks, self._engine.size, "strengthen", lambda task: task.question_id
        )
        matrix = revise(matrix, self._references, tasks, self._ledger)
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
        return tasks, matrix

    def voters_of(self, task: Task) -> list[Reference]:
        return self._references[task.question_id].choose_voters(self._ledger)[0]

    def likely_voters_of(self, task: Task) -> list[Reference]:
        return self._references[task.question_id].likely_voters()

    def lacking(self, voters_of: Callable[[Task], list[Reference]]) -> asking.Lacking:
        """Find the tasks that lack nothing but inputs, and those that lack nothing but a second source."""

        def lacks_inputs(task: Task) -> bool:
            return not self._written.validator_and_generator(task) and bool(self._candidates(task).why_none)

        def lacks_brute_force(task: Task) -> bool:
            if not task.gradable or self._written.get(task, BRUTE_FORCE):
                return False
            voters = voters_of(task)
            return len(sources_of(voters)) == 1 and can_be_checked(voters) and not lacks_inputs(task)

        tasks = sorted(self._tasks, key=lambda task: task.contest_date or "", reverse=True)
        lacks = progress.map_in_threads(
            lacks_brute_force, tasks, self._engine.size, "counting sources", lambda task: task.question_id
        )
        return asking.Lacking(
            generators=[task for task in tasks if not self._why_not(task) and lacks_inputs(task)],
            brute_forces=list(compress(tasks, lacks)),
        )

    def _strengthen(self, task: Task) -> Strengthened:
        if why_none := self._why_not(task):
            return Strengthened(task.question_id, Generated(why_none=why_none))

        made = cache(partial(self._make_inputs, task))
        record = self._inputs.get(self._inputs_key(task)) or made()[1]
        if record.why_none:
            if self._written.validator_and_generator(task):  # a maintainer can mend them
                log.warning("strengthen: task %s: %s", task.question_id, record.why_none)
            return Strengthened(task.question_id, Generated(why_none=record.why_none))

        references = self._references[task.question_id]
        voters, wrong = references.choose_voters(self._ledger)
        brute_force, assets = None, record.assets
        if len(sources_of(voters)) < FEWEST_SOURCES:
            asset = self._written.get(task, BRUTE_FORCE)
            if not (asset and can_be_checked(voters)):
                return Strengthened(task.question_id, Generated(why_none=_TOO_FEW_SOURCES, assets=assets))
            brute_force, assets = as_reference(task, asset), (*assets, asset)

        def choose(voters: Sequence[Reference], suffix: str) -> Strengthened:
            job = self._choosing_job(task, voters, wrong, brute_force)
            digest = self._engine.rules.digest_of(job)
            key = self._tests.key(task.question_id, digest, record.sha256, pyarrow.__version__, suffix)
            done = self._tests.get(key)
            if done is None:
                done = self._choose_tests(
                    replace(job, inputs=made()[0], candidates=self._candidates_of(task)), suffix
                )
                self._tests.put(key, done, [done.generated.file] if done.generated.count else [])
            return done

        done = choose(voters, "")
        if done.had_a_split_vote and (more := references.more_voters(voters, self._ledger)):
            done = choose([*voters, *more], ".second-vote")
        return replace(done, generated=replace(done.generated, assets=assets))

    def _why_not(self, task: Task) -> str | None:
        """Say why the task can have no generated tests, as far as is known without running anything."""
        if not task.gradable:
            return "it is not gradable"
        sources = len(sources_of(self._references[task.question_id].candidates))
        if self._written.get(task, BRUTE_FORCE):
            sources += 1
        return _TOO_FEW_SOURCES if sources < FEWEST_SOURCES else None

    def _candidates(self, task: Task) -> Candidates:
        return self._candidates_of(task)()

    def _candidates_of(self, task: Task) -> Callable[[], Candidates]:
        """Return a call that a job can carry to another machine."""
        erratum = self._errata.get(task.question_id)
        return partial(self._settings.benchmark.candidate_inputs, task, erratum, SEED)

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

    def _choosing_job(
        self,
        task: Task,
        voters: Sequence[Reference],
        wrong: Sequence[Reference],
        brute_force: Reference | None,
    ) -> ChoosingJob:
        """Return the task's job, as yet without its inputs."""
        programs = filter(None, [*voters, *wrong, brute_force])
        needed = sorted({(each.language, each.libraries_on(task)) for each in programs})
        toolchains = [self._engine.rules.toolchains.get(name, libraries) for name, libraries in needed]
        digests = tuple(toolchain.verdict_digest for toolchain in toolchains)
        most = self._settings.most_generated_tests
        return ChoosingJob(task, self._converted, tuple(voters), tuple(wrong), digests, most, brute_force)

    def _choose_tests(self, job: ChoosingJob, suffix: str) -> Strengthened:
        chosen = self._engine.submit(job).result()
        if chosen.harness_error:
            raise HarnessError(f"generating tests for {job.task.question_id}: {chosen.harness_error}")
        if chosen.brute_force_fault:  # a maintainer can mend it
            log.warning(
                "strengthen: task %s: %s: %s", job.task.question_id, BRUTE_FORCE, chosen.brute_force_fault
            )
        self._chosen_anew.add(job.task.question_id)
        return folder.write_tests(self._settings.work_folder, job, chosen, suffix)
