"""Writes requests and runs in other tools' formats. See docs/reference/file-formats.md."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from multi_lcb.benchmarks.bigcodebench import suites
from multi_lcb.benchmarks.opening import open_any_dataset
from multi_lcb.evaluate.formats import batch, leaderboard
from multi_lcb.evaluate.formats.lcb import EVAL_ALL_FORMAT, EvalAllRow, JudgedSample
from multi_lcb.evaluate.outputs import Outputs
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.changes import asks_the_same
from multi_lcb.evaluate.runs.folder import Run, folder_name
from multi_lcb.evaluate.runs.judged_moves import answered_in
from multi_lcb.evaluate.runs.partial import why_partial
from multi_lcb.evaluate.runs.plan import Plan
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.runs import Result, Sampling, ScriptEnding
from multi_lcb.model.scores import PAPER
from multi_lcb.model.task import Task
from multi_lcb.store import runs
from multi_lcb.store.jsonrows import write_rows
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted, named

T = TypeVar("T")

log = logging.getLogger(__name__)

_MOST_BATCH_REQUESTS, _MOST_BATCH_BYTES = 50_000, 200_000_000


def export_batch(
    plan: Plan, model: str, sampling: Sampling, out: Path, *, run: Path | None = None, force: bool = False
) -> None:
    """Write a plan's requests, without those that the judged batches in the folder `run` have answered."""
    requests = plan.requests()
    if run:
        earlier = _open_run(run)
        if earlier.generated:
            raise InputError(f"{run} was not made from a batch: continue it with `eval` or `generate`")
        answered = answered_in(earlier, plan.questions)
        requests = [each for each in requests if each.key not in answered]
    rows = (batch.batch_request(each.key, model, each.messages, sampling) for each in requests)
    written = _write(Outputs("export openai-batch", model, force), out, rows, batch.REQUEST_FORMAT)
    if written > _MOST_BATCH_REQUESTS or out.stat().st_size > _MOST_BATCH_BYTES:
        log.warning("OpenAI takes 50,000 requests and 200 MB a batch: split the file by lines")


class RunExport:
    """A run's scored results. `status` is 1 if the run has more than those, or is unfinished."""

    def __init__(self, folder: Path, language: str | None = None, *, force: bool = False) -> None:
        self._run, self._force = _open_run(folder), force
        if language and (runtime := load_runtimes().find(language)):
            language = runtime.name
        results = [result for result in self._run.results.rows() if language in (None, result.language)]
        self._samples: dict[tuple[str, str], list[Result]] = defaultdict(list)
        errors = []
        for result in results:
            if result.verdict.scored:
                self._samples[result.question_id, result.language].append(result)
            else:
                errors.append(str(result.key))
        if not self._samples:
            raise InputError(f"{folder} has no scored results{f' in {language}' if language else ''}")
        for samples in self._samples.values():
            samples.sort(key=lambda result: result.sample)
        unfinished = self._run.record.finished is False
        if errors:
            log.warning("%s left out: %s", counted(len(errors), "error"), named(errors))
        if unfinished:
            log.warning("%s is unfinished: only its saved results are written", folder)
        tasks: dict[str, set[str]] = defaultdict(set)
        for result in results:
            tasks[result.language].add(result.question_id)
        self._partial = why_partial(self._run.record, tasks, {result.max_tests for result in results})
        if self._partial:
            log.warning("%s is a partial run: %s", folder, self._partial)
        self.status = 1 if errors or unfinished else 0

    def leaderboard(self, out: Path) -> None:
        self._require(scripted=False)
        record = self._run.record
        by_language: dict[str, list[leaderboard.BoardLine]] = defaultdict(list)
        for (question_id, language), samples in self._samples.items():
            first, score = samples[0], fmean(result.scores[PAPER] for result in samples)
            line = leaderboard.BoardLine(
                first.contest_date, question_id, score, first.platform, first.difficulty
            )
            by_language[language].append(line)
        folder = out / folder_name(record.label or record.model.rstrip("/").rpartition("/")[2])
        if stale := [path.name for path in folder.glob("*.jsonl") if path.stem not in by_language]:
            raise InputError(f"{folder} holds {named(stale)}, which would pass for this run's: move it away")
        files = {folder / f"{language}.jsonl": lines for language, lines in by_language.items()}
        outputs = self._outputs("leaderboard")
        outputs.check([*files, folder / leaderboard.META])
        for path, lines in files.items():
            _write(outputs, path, lines, leaderboard.LINE_FORMAT)
        sent = record.sampling.body() if record.sampling else {}
        facts = {"reasoning": self._reasoned(), "pass_at_n": max(map(len, self._samples.values()))}
        meta = leaderboard.META_FORMAT.parse(sent | facts | {"partial": self._partial}, leaderboard.META)
        leaderboard.META_FORMAT.write(folder / leaderboard.META, meta)
        outputs.remember(folder / leaderboard.META)

    def eval_all(self, out: Path, dataset: str | None = None) -> None:
        self._require(scripted=False)
        recorded = self._run.record.dataset
        opened = open_any_dataset(dataset or recorded.location)
        if not asks_the_same(recorded, Questions.of_dataset(opened).origin):
            raise InputError(
                f"{opened.location} is not the dataset that the run was judged on: see --dataset"
            )
        rows = (
            self._eval_all_row(opened.task(task), samples) for (task, _), samples in self._samples.items()
        )
        _write(self._outputs("eval-all"), out, rows, EVAL_ALL_FORMAT, array=True)

    def suite_results(self, out: Path) -> None:
        self._require(scripted=True)
        results = (result for samples in self._samples.values() for result in samples)
        _write(self._outputs("bigcodebench"), out, map(_suite_result, results), suites.RESULT_FORMAT)

    def _outputs(self, form: str) -> Outputs:
        return Outputs(f"export {form}", str(self._run.folder.resolve()), self._force)

    def _require(self, *, scripted: bool) -> None:
        if self._run.record.dataset.scripted != scripted:
            holds = "no scripted suites" if scripted else "scripted suites: use `export bigcodebench`"
            raise InputError(f"{self._run.folder} holds {holds}")

    def _reasoned(self) -> bool | None:
        """Whether the model thinks. It is None where the run does not hold the replies."""
        if not (self._run.generated and self._run.completions):
            return None
        return self._run.replies.thinks()

    def _reply(self, result: Result) -> str:
        if self._run.generated and (line := self._run.completions.get(result.key)):
            return line.response or ""
        return f"```{result.language}\n{result.code.rstrip()}\n```" if result.code else ""

    def _eval_all_row(self, task: Task, samples: list[Result]) -> EvalAllRow:
        as_written_for_lcb = all(result.style == "lcb" for result in samples)
        return EvalAllRow(
            question_id=task.question_id,
            question_title=task.question_title,
            question_content=task.question_content if as_written_for_lcb else task.statement,
            platform=task.platform,
            contest_id=task.contest_id,
            contest_date=task.contest_date,
            difficulty=task.difficulty,
            starter_code=task.starter_code if as_written_for_lcb else "",
            language=samples[0].language,
            output_list=list(map(self._reply, samples)),
            code_list=[result.code for result in samples],
            graded_list=[result.scores[PAPER] for result in samples],
            pass_at_1=fmean(result.scores[PAPER] for result in samples),
            metadata=[json.dumps({"execution time": result.cpu_seconds}) for result in samples],
            samples=[JudgedSample(result.sample, result.style, result.verdict.value) for result in samples],
        )


def _open_run(folder: Path) -> Run:
    if not runs.is_run(folder):
        raise InputError(f"{folder} is not a run's folder: it has no {runs.RECORD}")
    return Run(folder)


def _suite_result(result: Result) -> suites.SuiteResult:
    never_ran = ScriptEnding(exit_code=1, timeout=False, stdout="", stderr=result.verdict.value)
    return suites.SuiteResult(
        **vars(result.suite or never_ran),
        task_id=result.question_id,
        language=result.language,
        sample=result.sample,
    )


def _write(outputs: Outputs, path: Path, rows: Iterable[T], form: Format[T], *, array: bool = False) -> int:
    if path.is_dir():
        raise InputError(f"{path} is a folder: --out names a file")
    if path.name in (runs.RECORD, runs.RESULTS, runs.COMPLETIONS) and runs.is_run(path.parent):
        raise InputError(f"{path} is part of a run: give another --out")
    outputs.check([path])
    written = write_rows(path, rows, form, array=array)
    outputs.remember(path)
    log.info("%s: %s", path, counted(written, "row"))
    return written
