"""A user's own problems, as rows or as problem packages. See docs/guides/build-your-own-benchmark.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from multi_lcb.benchmarks.errata import Erratum, refuse_other_keys
from multi_lcb.benchmarks.interface import Benchmark, ConversionSettings, Exports
from multi_lcb.benchmarks.own.about import about_file, licence_of, read_about
from multi_lcb.benchmarks.own.audit import Depth
from multi_lcb.benchmarks.own.conversion import convert_source
from multi_lcb.benchmarks.own.exporting import row_file
from multi_lcb.benchmarks.own.rules import ERRATUM_KEYS
from multi_lcb.benchmarks.own.source import find_source
from multi_lcb.benchmarks.review import ConvertedTask, warn_of_notes
from multi_lcb.benchmarks.sources import IndexedFile, Pulled, SourceFiles
from multi_lcb.benchmarks.storing import Description
from multi_lcb.model.credits import Credits
from multi_lcb.model.task import ONLY_RELEASE, Task
from multi_lcb.store.dataset import Dataset
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_file
from multi_lcb.support.resources import SAMPLE

_WHY_NO_OTHER_KEYS = f"an erratum for a problem of your own takes only {', '.join(ERRATUM_KEYS)}."


class OwnProblems(Benchmark):
    title = "Own problems"
    upstream_title = "your own problems"
    takes_a_file = True
    sample = SAMPLE / "own"

    def check_settings(self, settings: ConversionSettings) -> None:
        super().check_settings(settings)
        read_about(self.source_path(settings))

    def locate(self, settings: ConversionSettings, commits: Mapping[str, str]) -> SourceFiles:
        """Find the files of rows. A package's own files are many, so `list_source` digests them together."""
        path = self.source_path(settings)
        return SourceFiles(self.source_kind(path), {}, find_source(path).row_files)

    def list_source(self, files: Mapping[str, Path], settings: ConversionSettings) -> list[IndexedFile]:
        path = self.source_path(settings)
        digests = {name: sha256_file(file) for name, file in files.items()}
        digests |= {package.place: package.digest() for package in find_source(path).packages}
        if not digests:
            raise InputError(f"{path}: holds no problem package, and no .jsonl or .parquet file")
        if (about := about_file(path)).exists():
            digests[about.name] = sha256_file(about)
        return [IndexedFile(name, ONLY_RELEASE, digest, []) for name, digest in digests.items()]

    def files_beside_source(self, settings: ConversionSettings) -> list[Path]:
        about = about_file(self.source_path(settings))
        return [about] if about.exists() else []

    def load_errata(self, path: Path | None) -> dict[str, Erratum]:
        errata = super().load_errata(path)
        for erratum in errata.values():
            refuse_other_keys(erratum, ERRATUM_KEYS, path, _WHY_NO_OTHER_KEYS)
        return errata

    def convert(self, pulled: Pulled, settings: ConversionSettings) -> list[ConvertedTask]:
        source, errata = find_source(self.source_path(settings)), self.load_errata(settings.errata)
        depth: Depth = "everything" if settings.validate else "statements"
        converted = convert_source(source, settings.store, errata, settings.judge, depth)
        warn_of_notes(converted)
        return converted

    def describe(self, tasks: Sequence[Task], settings: ConversionSettings) -> Description:
        return Description(read_about(self.source_path(settings)).title or self.title, licence_of(tasks))

    def exports(self, dataset: Dataset, valid_only: bool) -> Exports:
        return row_file(dataset)

    def card_facts(self, tasks: list[Task]) -> dict[str, object]:
        days = sorted(task.contest_date[:10] for task in tasks if task.contest_date)
        by_credits: dict[Credits, list[str]] = {}
        for task in filter(lambda task: task.statement, tasks):
            by_credits.setdefault(task.credits or Credits(), []).append(task.question_id)
        return {"days": days, "tasks_by_credits": by_credits}
