"""Reads run folders, results files and leaderboard folders. A file is recognised by its content."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from multi_lcb.evaluate.dates import contest_day
from multi_lcb.evaluate.formats import leaderboard
from multi_lcb.evaluate.report.filters import label
from multi_lcb.evaluate.report.inputs.joining import as_models
from multi_lcb.evaluate.report.inputs.setup import setup_of_board, setup_of_run
from multi_lcb.evaluate.report.inputs.shortfalls import shortfall_of
from multi_lcb.evaluate.report.results import Results, Sample, Setup, TaskFacts
from multi_lcb.evaluate.runs.partial import why_partial
from multi_lcb.judge.toolchains.runtime import Runtimes
from multi_lcb.model.runs import DatasetUsed, Key, Result
from multi_lcb.store.jsonrows import read_rows
from multi_lcb.store.old_formats.results import ResultUpgrader
from multi_lcb.store.results import ResultReader
from multi_lcb.store.row_parser import RowParser
from multi_lcb.store.runs import RESULTS, is_run, read_record
from multi_lcb.support.errors import InputError

log = logging.getLogger(__name__)

_PATTERNS = ("*.jsonl", "*.jsonl.gz")


def read_results(
    paths: Sequence[Path],
    runtimes: Runtimes,
    shortfalls: bool = False,
    tokens: bool = False,
    hidden_tests: bool = False,
) -> list[Results]:
    """Read results, and return one entry for each model, under a name of its own.

    `shortfalls` keeps the code and test of failures, and `tokens` says that token counts will be shown.
    `hidden_tests` keeps those of a benchmark that does not publish them, too.
    """
    reader = _Reader(runtimes, shortfalls, tokens, hidden_tests)
    once = {results.path.resolve(): results for path in paths for results in reader.read(path)}
    return as_models(list(once.values()))


@dataclass(frozen=True)
class _Reader:
    runtimes: Runtimes
    shortfalls: bool
    tokens: bool
    hidden_tests: bool

    def read(self, path: Path) -> list[Results]:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        if not path.is_dir():
            return [self._leaderboard(path, [path]) if _is_leaderboard(path) else self._run(path)]
        if found := self._folder(path):
            return found
        if is_run(path):
            raise InputError(f"{path}: this run has no {RESULTS} yet; judge its completions first")
        if found := list(self._below(path, {path.resolve()})):
            return found
        raise InputError(f"{path}: no {RESULTS} and no leaderboard files (<language>.jsonl) in or below it")

    def _below(self, folder: Path, seen: set[Path], depth: int = 1) -> Iterator[Results]:
        """Yield the results at any depth, since a run is often saved under its model's name, `org/name`."""
        for child in sorted(folder.glob("[!.]*/")):
            if child.resolve() in seen:  # a link may lead back
                continue
            seen.add(child.resolve())
            # Further down, a file's name is too little to go by: other tools write a results.jsonl too.
            is_ours = depth == 1 or is_run(child) or any(map(_is_leaderboard, self._board_files(child)))
            if is_ours and (found := self._folder(child)):
                yield from found
            elif is_run(child):
                log.warning(
                    "%s is left out: it has no %s yet, so judge its completions first", child, RESULTS
                )
            yield from self._below(child, seen, depth + 1)

    def _folder(self, folder: Path) -> list[Results]:
        for name in (RESULTS, f"{RESULTS}.gz"):
            if (folder / name).is_file():
                return [self._run(folder / name)]
        files = self._board_files(folder)
        return [self._leaderboard(folder, files)] if files else []

    def _board_files(self, folder: Path) -> list[Path]:
        files = sorted(file for pattern in _PATTERNS for file in folder.glob(pattern) if file.name[0] != ".")
        # A file under a language's name belongs to the leaderboard even when it is damaged.
        return [file for file in files if self.runtimes.find(_stem(file)) or _is_leaderboard(file)]

    def _language(self, name: str) -> str:
        """Normalise a language's name. An unknown one is kept: the run may have had runtimes of its own."""
        runtime = self.runtimes.find(name.strip())
        return runtime.name if runtime else name.strip()

    def _run(self, path: Path) -> Results:
        tasks: dict[str, TaskFacts] = {}
        samples: dict[tuple[str, str, int], Sample] = {}
        by_language: dict[str, set[str]] = defaultdict(set)
        max_tests: dict[Key, int | None] = {}
        in_run_folder = _stem(path) == _stem(Path(RESULTS))
        record = read_record(path.parent) if in_run_folder and is_run(path.parent) else None
        reader = ResultReader()
        wants_replies = record and record.generated and (self.shortfalls or self.tokens)
        upgrader = ResultUpgrader(path.parent) if wants_replies else None
        for where, saved in reader.read(path):
            row = upgrader.upgrade(saved) if upgrader else saved
            sample = self._sample(row, record.dataset if record else None)
            labels = (row.platform, row.difficulty, row.release)
            tasks[sample.question_id] = _facts(
                f"{where}: contest_date", row.contest_date, *labels, title=row.question_title
            )
            samples[sample.question_id, sample.language, sample.number] = sample  # a retry's row wins
            by_language[sample.language].add(sample.question_id)
            max_tests[row.key] = row.max_tests
        if not samples:
            raise InputError(f"{path}: it holds no results")
        signs = [f"the last line of {path.name} is half written"] if reader.found_half_a_line else []
        name = path.resolve().parent.name if in_run_folder else _stem(path)
        results = Results(name, path, tasks, list(samples.values()), setups=(Setup(frozenset(by_language)),))
        if record:
            if record.finished is False and record.moved_from and len(samples) >= record.expected:
                signs.append("its dataset has changed, and it has not been judged on the new one")
            elif record.finished is False:
                signs.append(f"it has {len(samples):,} of {record.expected:,} results")
            absent = {task for ids in record.without_completion.values() for task in ids}
            results = replace(
                results,
                model=record.name or name,
                setups=(setup_of_run(record, set(by_language)),),
                near_time_limit=record.near_time_limit or 0,
                host_speed=record.host_speed,
                unknown_ids=tuple(record.unknown_ids),
                without_completion=tuple(sorted(absent)),
            )
        partial = why_partial(record, by_language, set(max_tests.values()))
        return replace(results, unfinished=", and ".join(signs) or None, partial=partial)

    def _sample(self, row: Result, dataset: DatasetUsed | None) -> Sample:
        shortfall = shortfall_of(row, dataset, hidden_tests=self.hidden_tests) if self.shortfalls else None
        return Sample(
            row.question_id,
            self._language(row.language),
            row.sample,
            row.verdict,
            row.scores,
            row.gradable,
            shortfall,
            row.completion_tokens,
        )

    def _leaderboard(self, path: Path, files: list[Path]) -> Results:
        folder = files[0].parent
        meta = leaderboard.BoardMeta()
        if (folder / leaderboard.META).is_file():
            meta = leaderboard.META_FORMAT.load(folder / leaderboard.META)
        tasks: dict[str, TaskFacts] = {}
        recorded: dict[str, dict[str, float]] = {}
        for file in files:
            language = self._language(_stem(file))
            if language in recorded:
                raise InputError(f"{file}: a second file for {language}")
            values = recorded[language] = {}
            for where, row in _board_lines(file):
                task, value = row.task_id, row.score
                if values.setdefault(task, value) != value:
                    raise InputError(f"{where}: task {task!r} comes twice, with different scores")
                tasks[task] = _facts(f"{where}: date", row.date, row.platform, row.difficulty)
            if not values:
                raise InputError(f"{file}: it holds no results")
        setups = (setup_of_board(meta, set(recorded)),)
        return Results(
            folder.resolve().name, path, tasks, recorded=recorded, setups=setups, partial=meta.partial
        )


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _facts(
    where: str,
    date: str | None,
    platform: str | None,
    difficulty: str | None,
    release: str | None = None,
    title: str | None = None,
) -> TaskFacts:
    try:
        day = contest_day(date).isoformat() if date else None
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return TaskFacts(day, label(platform), label(difficulty), label(release), title)


def _is_leaderboard(path: Path) -> bool:
    try:
        return next(("task_id" in row and "pass" in row for _, row in read_rows(path)), False)
    except InputError:
        return False  # whoever reads it names the fault


def _board_lines(path: Path) -> Iterator[tuple[str, leaderboard.BoardLine]]:
    parser = RowParser(leaderboard.LINE_FORMAT, checked_by_value={"pass"})
    return ((where, parser.parse(row, where)) for where, row in read_rows(path))
