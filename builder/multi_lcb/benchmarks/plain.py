"""The base of a benchmark that only has to yield its tasks with their tests."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from multi_lcb.benchmarks.errata import Erratum, refuse_other_keys
from multi_lcb.benchmarks.interface import Benchmark, ConversionSettings
from multi_lcb.benchmarks.review import ConvertedTask, Notes, warn_of_notes
from multi_lcb.benchmarks.sources import Pulled
from multi_lcb.benchmarks.storing import SHARD_BYTES, Converted
from multi_lcb.benchmarks.unstored import ERRATUM_KEYS, TaskWithTests, with_erratum
from multi_lcb.model.task import ONLY_RELEASE, Task
from multi_lcb.model.tests import Test
from multi_lcb.support.errors import InputError

_WHY_NO_OTHER_KEYS = (
    "its source decides how it is graded. Only `gradable`, `exclude` and `interactor` apply to such a task."
)


class PlainBenchmark(Benchmark):
    """It has one release, and is converted anew by each build."""

    @abstractmethod
    def read_tasks(self, files: Mapping[str, Path]) -> Iterable[TaskWithTests]:
        """Yield each task of the source. Its release, examples, counts and digest are filled in for it."""

    def convert(self, pulled: Pulled, settings: ConversionSettings) -> list[ConvertedTask]:
        errata = self.load_errata(settings.errata)

        def corrected(found: TaskWithTests) -> TaskWithTests:
            erratum = errata.get(found.task.question_id, Erratum(found.task.question_id))
            refuse_other_keys(erratum, ERRATUM_KEYS, settings.errata, _WHY_NO_OTHER_KEYS)
            return with_erratum(replace(found, task=replace(found.task, release=ONLY_RELEASE)), erratum)

        waiting = map(corrected, self.read_tasks(pulled.files()))
        converted: list[ConvertedTask] = []
        # Each shard takes as many of the waiting tasks as fill it.
        for number, first in enumerate(waiting):
            converted += _store_shard(chain([first], waiting), number, settings.store)
        if not converted:
            raise InputError(f"{settings.source}: holds no task")
        warn_of_notes(converted)
        return converted


def _store_shard(waiting: Iterator[TaskWithTests], number: int, store: Converted) -> list[ConvertedTask]:
    """Store tasks until one file of tests is full. Only one task's tests are in memory at a time."""
    notes: list[Notes] = []

    def members() -> Iterator[tuple[Task, list[Test]]]:
        size = 0
        for each in waiting:
            store.write_headers(each.headers)
            notes.append(each.notes)
            yield each.task, each.tests
            size += sum(len(test.input) + len(test.output) for test in each.tests)
            if size >= SHARD_BYTES:
                return

    tasks = store.write_tests(f"tests_{ONLY_RELEASE}/part{number:03}", members())
    return list(map(ConvertedTask, tasks, notes))
