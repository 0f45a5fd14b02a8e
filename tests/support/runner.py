"""Runs the command line in this process, on a dataset of four tasks that all ask for twice a number."""

import io
import json
import logging
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

import pytest

from multi_lcb.cli.app import main
from multi_lcb.model.signature import Field, Signature
from multi_lcb.model.tests import Test
from tests.support import schemas
from tests.support.model_server import MODEL
from tests.support.small_build import TESTS, entry, write_build

RIGHT = "print(2 * int(input()))\n"
WRONG = "print(2)\n"
IDS = ["a", "b", "3291", "d"]


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str


def cli(*arguments):
    logger, out, err = logging.getLogger("multi_lcb"), io.TextIOWrapper(io.BytesIO()), io.StringIO()
    level = logger.level
    with (
        mock.patch.object(sys, "argv", ["multi-lcb", *map(str, arguments)]),
        mock.patch.multiple(logger, handlers=[], propagate=True),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as exited,
    ):
        main()
    logger.setLevel(level)
    out.seek(0)
    return Finished(exited.value.code or 0, out.read(), err.getvalue())


def doubling_dataset(folder):
    """3291 is a converted task with an excluded test, and `untested` has no tests."""
    signature = Signature("twice", (Field("n", "int"),), Field("result", "int"))
    invalid = Test(2, "-1\n", "0\n", "n must be positive")
    fields = {
        "a": {"contest_date": "2025-01-01T00:00:00"},
        "b": {"contest_date": "2025-04-05T19:30:00", "difficulty": "hard", "release": "v2"},
        "3291": {"contest_date": "2025-04-06T00:00:00", "platform": "leetcode", "release": "v2"}
        | {"signature": signature, "tests": (*TESTS, invalid)},
        "d": {"contest_date": "2023-08-01T00:00:00", "release": "v3"},
        "untested": {"tests": (), "gradable": False, "ungradable_reason": "no tests"},
    }
    entries = [entry(name, statement=f"Double it ({name}).", **own) for name, own in fields.items()]
    return write_build(folder, entries, releases=["v1", "v2", "v3"])


def asking(server, dataset, out):
    return [
        "--model",
        MODEL,
        "--base-url",
        server.url,
        "--dataset",
        dataset,
        "--out",
        out,
        "--languages",
        "python",
    ]


def asked_id(body):
    return body["messages"][-1]["content"].partition("Double it (")[2].partition(")")[0]


def fenced(code, tag="python"):
    return f"Here it is.\n```{tag}\n{code}```\n"


def write_lines(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def results(run):
    rows = read_lines(run / "results.jsonl")
    for row in rows:
        schemas.check(row, "result")
    return rows


def verdicts(run):
    return [(row["question_id"], row["sample"], row["verdict"]) for row in results(run)]


def score(path, name="corrected", k=1):
    rows = json.loads(cli("report", path, "--k", k, "--format", "json").stdout)
    return next(row["value"] for row in rows if (row["score"], row["k"]) == (name, k))
