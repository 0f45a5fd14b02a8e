"""Writes runs and datasets in other tools' formats. See docs/file-formats.md."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from multi_lcb import schemas
from multi_lcb.benchmarks.lcb import upstream
from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.client import Sampling
from multi_lcb.evaluate.formats.completions import batch_id
from multi_lcb.evaluate.runs import folder as runs
from multi_lcb.evaluate.runs.generation import Plan
from multi_lcb.evaluate.runs.journal import Journal, key_of
from multi_lcb.files import write_json
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.task import Task, TestCase
from multi_lcb.model.verdicts import Verdict
from multi_lcb.progress import track
from multi_lcb.store.dataset import Dataset, open_dataset
from multi_lcb.store.jsonrows import Row, write_rows
from multi_lcb.wording import counted, named

log = logging.getLogger(__name__)

_BATCH_LIMITS = (50_000, 200_000_000)  # OpenAI's: requests and bytes in a file
_DESCRIPTIVE = ("question_id", "question_title", "platform", "contest_id", "contest_date", "difficulty")


def export_batch(plan: Plan, model: str, sampling: Sampling, out: Path) -> None:
    rows = (
        {
            "custom_id": batch_id(*request.key),
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": {"model": model, "messages": request.messages, **sampling.body()},
        }
        for request in plan.requests()
    )
    written = _write(out, rows, "batch-request")
    if written > _BATCH_LIMITS[0] or out.stat().st_size > _BATCH_LIMITS[1]:
        log.warning("OpenAI takes 50,000 requests and 200 MB a batch: split the file by lines")


def export_upstream(dataset: Dataset, out: Path, *, valid_only: bool) -> None:
    """Every task as a STDIN/STDOUT row of upstream's, a file for each release."""
    tasks = list(dataset.tasks.values())
    if left_out := {task.question_id for task in tasks if not _exportable(task, valid_only)}:
        cause = "not gradable, or in need of a checker" if valid_only else "without tests"
        log.warning("%s left out, %s: %s", counted(len(left_out), "task"), cause, named(sorted(left_out)))
    for release in dataset.manifest.releases:
        chosen = [task for task in tasks if task.release == release and task.question_id not in left_out]
        rows = (
            _upstream_row(task, [test for test in dataset.tests(task) if not (valid_only and test.excluded)])
            for task in track(chosen, release, len(chosen))
        )
        _write(out / upstream.file_of(release), rows, "upstream-row")


class RunExport:
    """A run's scored results. `status` is 1 if the run has more than those, or is unfinished."""

    def __init__(self, folder: Path, language: str | None = None) -> None:
        if not runs.is_run(folder):
            raise InputError(f"{folder} is not a run's folder: it has no {runs.RECORD}")
        self._run = runs.Run(folder)
        if language and (runtime := load_runtimes().find(language)):
            language = runtime.name
        rows = [row for row in self._run.results.rows() if language in (None, row["language"])]
        self._samples: dict[tuple[str, str], list[Row]] = defaultdict(list)
        errors = []
        for row in rows:
            if Verdict(row["verdict"]).scored:
                self._samples[row["question_id"], row["language"]].append(row)
            else:
                errors.append(str(key_of(row)))
        if not self._samples:
            raise InputError(f"{folder} has no scored results{f' in {language}' if language else ''}")
        for samples in self._samples.values():
            samples.sort(key=key_of)
        unfinished = self._run.record.get("finished") is False
        if errors:
            log.warning("%s left out: %s", counted(len(errors), "error"), named(errors))
        if unfinished:
            log.warning("%s is unfinished: only its saved results are written", folder)
        self.status = 1 if errors or unfinished else 0

    def leaderboard(self, out: Path) -> None:
        self._require(scripted=False)
        record = self._run.record
        by_language: dict[str, list[Row]] = defaultdict(list)
        for (question_id, language), samples in self._samples.items():
            by_language[language].append(
                {
                    "date": samples[0]["contest_date"],
                    "task_id": question_id,
                    "pass": fmean(row["passed_paper"] for row in samples),
                    "platform": samples[0]["platform"],
                    "difficulty": samples[0]["difficulty"],
                }
            )
        folder = out / runs.folder_name(record["model"].rstrip("/").rpartition("/")[2])
        if stale := [path.name for path in folder.glob("*.jsonl") if path.stem not in by_language]:
            raise InputError(f"{folder} holds {named(stale)}, which would pass for this run's: move it away")
        for language, rows in by_language.items():
            _write(folder / f"{language}.jsonl", rows, "leaderboard-line")
        sent = Sampling(**record["sampling"]).body() if record.get("sampling") else {}
        meta = {
            "reasoning": self._reasoned(),
            "top_p": sent.get("top_p"),
            "temperature": sent.get("temperature"),
            "pass_at_n": max(map(len, self._samples.values())),
        }
        schemas.check(meta, "leaderboard-meta", "meta.json")
        write_json(folder / "meta.json", meta)

    def eval_all(self, out: Path, dataset: str | None = None) -> None:
        self._require(scripted=False)
        recorded = self._run.record["dataset"]
        opened = open_dataset(dataset or recorded["location"])
        if opened.manifest.content_sha256 != recorded["content_sha256"]:
            raise InputError(
                f"{opened.location} is not the dataset that the run was judged on: see --dataset"
            )
        rows = (self._eval_all_row(opened.task(key[0]), samples) for key, samples in self._samples.items())
        _write(out, rows, "lcb-row", array=True)

    def suite_results(self, out: Path) -> None:
        self._require(scripted=True)
        _write(out, self._suite_rows(), "suite-result")

    def _require(self, *, scripted: bool) -> None:
        if bool(self._run.record["dataset"].get("scripted")) != scripted:
            holds = "no scripted suites" if scripted else "scripted suites: use `export bigcodebench`"
            raise InputError(f"{self._run.folder} holds {holds}")

    def _replies(self) -> Journal | None:
        return self._run.completions if self._run.generated else None

    def _reasoned(self) -> bool | None:
        """None where the run does not hold the replies."""
        if not (replies := self._replies()):
            return None
        return any(
            row.get("reasoning") or "</think>" in (row.get("response") or "") for row in replies.rows()
        )

    def _eval_all_row(self, task: Task, samples: list[Row]) -> Row:
        replies = self._replies()
        as_written_for_lcb = all(row.get("style") == "lcb" for row in samples)
        outputs = []
        for row in samples:
            reply = replies.get(key_of(row)) if replies else None
            fenced = f"```{row['language']}\n{row['code'].rstrip()}\n```" if row["code"] else ""
            outputs.append((reply.get("response") or "") if reply else fenced)
        return {
            **{column: getattr(task, column) for column in _DESCRIPTIVE},
            "question_content": task.question_content if as_written_for_lcb else task.statement,
            "starter_code": task.starter_code if as_written_for_lcb else "",
            "language": samples[0]["language"],
            "output_list": outputs,
            "code_list": [row["code"] for row in samples],
            "graded_list": [row["passed_paper"] for row in samples],
            "pass@1": fmean(row["passed_paper"] for row in samples),
            "metadata": [json.dumps({"execution time": row["cpu_seconds"]}) for row in samples],
            "samples": [{name: row[name] for name in ("sample", "style", "verdict")} for row in samples],
        }

    def _suite_rows(self) -> Iterator[Row]:
        for samples in self._samples.values():
            for row in samples:
                never_ran = {"exit_code": 1, "timeout": False, "stdout": "", "stderr": row["verdict"]}
                ours = {"language": row["language"], "sample": row["sample"]}
                yield {"task_id": row["question_id"], **row.get("suite", never_ran), **ours}


def _write(path: Path, rows: Iterable[Row], schema: str, *, array: bool = False) -> int:
    if path.is_dir():
        raise InputError(f"{path} is a folder: --out names a file")
    if path.name in (runs.RECORD, runs.RESULTS, runs.COMPLETIONS) and runs.is_run(path.parent):
        raise InputError(f"{path} is part of a run: give another --out")
    written = write_rows(path, rows, schema, array=array)
    log.info("%s: %s", path, counted(written, "row"))
    return written


def _exportable(task: Task, valid_only: bool) -> bool:
    """LCB's harness would pass a task without tests, and has no checkers."""
    if not valid_only:
        return task.test_count > 0
    return task.test_count > task.excluded_count and task.gradable and task.checker.name == "tokens"


def _upstream_row(task: Task, tests: list[TestCase]) -> Row:
    def cases(*, public: bool) -> list[dict[str, str]]:
        return [
            {"input": t.input, "output": t.output, "testtype": "stdin"} for t in tests if t.public == public
        ]

    return {
        **{column: getattr(task, column) for column in _DESCRIPTIVE},
        "question_content": task.statement,
        "starter_code": "",
        "public_test_cases": json.dumps(cases(public=True)),
        "private_test_cases": upstream.pack_hidden_tests(cases(public=False)),
        "metadata": "{}",
    }
