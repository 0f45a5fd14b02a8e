"""The files of a run's folder."""

from pathlib import Path

from multi_lcb.model.runs import CompletionLine, Result, RunRecord, Sampling
from multi_lcb.store.manifest import refuse_later_format
from multi_lcb.store.old_formats.runs import upgrade_run
from multi_lcb.support.documents import Format, read_document

RECORD = "run.json"
COMPLETIONS = "completions.jsonl"
REPLACED = "replaced.jsonl"
RESULTS = "results.jsonl"

RUN_FORMAT = Format("run", RunRecord, "A run's run.json")
COMPLETION_FORMAT = Format("completion", CompletionLine, "One line of a completions file")
RESULT_FORMAT = Format("result", Result, "One line of a run's results.jsonl")
SAMPLING_FORMAT = Format("sampling", Sampling, "The sampling settings of a run", private=True)


def is_run(folder: Path) -> bool:
    return (folder / RECORD).is_file()


def read_record(folder: Path) -> RunRecord:
    document = read_document(folder / RECORD)
    refuse_later_format(document, folder / RECORD, "its `runner_version` says which one wrote it")
    return upgrade_run(RUN_FORMAT.parse(document, str(folder / RECORD)))
