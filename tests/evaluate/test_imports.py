"""`multi-lcb libraries`."""

import json

import pytest

from multi_lcb.evaluate.imports import imports_in
from tests.support.judging import RUNTIMES, skip_if_absent
from tests.support.runner import RIGHT, asking, cli, fenced, write_lines

NODE = (
    """const fs = require('fs'), _ = require("nope/fp"); require("./own");
// require("commented")
import {
  a, b as c,
} from "node:readline"; import "@no/such/deep";
import type { T } from "types";
const { d } = await import(`fs/promises`); export const text = "from";""",
    "fs node:readline",
    "nope @no/such",
)
# A program, the imports that its toolchain has, and those that it lacks.
PROGRAMS = {
    "python": (
        "import os.path as p, nope\nfrom numpy.linalg import det\nfrom . import own\n# import commented\n"
        '"""\nimport the data first\n"""\ntry: import no_such\nexcept: pass',
        "os numpy",
        "nope no_such",
    ),
    "cpp": ('#include <gmp.h>\n# include "atcoder/all"\n// #include <commented>', "gmp.h", "atcoder/all"),
    "csharp": (
        "using System.Linq; using static System.Math;\nusing No.Such;\nusing Own;\n"
        "using var r = F();\nnamespace Own {}",
        "System.Linq System",
        "No.Such",
    ),
    "java": (
        "import java.util.*; import static java.lang.Math.max;\nimport no.such.Thing;",
        "java.util java.lang",
        "no.such",
    ),
    "rust": (
        "use std::io;\nuse io::Read;\nuse nope::Rng;\nextern crate no_such;\nuse crate::a;\n"
        "use own::b;\nmod own {}\nuse Side::*;",
        "std",
        "nope no_such",
    ),
    "go": (
        'import "fmt"\nimport (\n\tm "math/big"\n\t"example.com/no/such"\n)\nvar s = "text"',
        "fmt math/big",
        "example.com/no/such",
    ),
    "typescript": NODE,
    "javascript": NODE,
    "ruby": ("require 'prime'\nrequire(\"no/such\")\nrequire_relative 'own'", "prime", "no/such"),
    "php": (
        "<?php\nuse SplQueue;\nuse No\\Such;\nrequire __DIR__ . '/vendor/autoload.php';\n"
        "$f = function () use ($a) {};",
        "SplQueue",
        "No\\Such vendor/autoload.php",
    ),
    "kotlin": ("import kotlin.math.max\nimport no.such.*", "kotlin.math", "no.such"),
    "scala": (
        "import scala.collection.mutable\nimport mutable.Map\nimport no.such.{A, B}",
        "scala.collection",
        "no.such",
    ),
    "lua": (
        'local m = require "math"\nlocal ok = pcall(require, \'nope\')\n-- require "commented"',
        "math",
        "nope",
    ),
    "r": (
        'library(data.table); require("Nope")\nstats::sd(x)\nlibrary(p, character.only = TRUE)',
        "data.table stats",
        "Nope",
    ),
    "julia": ("using Printf,\n  Nope\nimport Base.Iterators: take, drop\nusing .Own", "Printf Base", "Nope"),
    "ocaml": ("open Str\nmodule Own = struct end\nopen Own\nlet a = Z.of_int 1", "Str", "Z"),
    "fortran": (
        "module own\nend\nUSE own\nuse, intrinsic :: iso_fortran_env, only: int64\nuse nope\nused = 1",
        "iso_fortran_env",
        "nope",
    ),
    "swift": (
        "import Foundation\n@preconcurrency import Glibc\nimport struct Collections.Deque\n// import No",
        "Foundation Glibc",
        "Collections",
    ),
    "haskell": ("import qualified Data.Map as M\nimport Data.Vector (toList)", "Data.Map", "Data.Vector"),
    "c": ('#include <math.h>\n# include "no/such.h"\n// #include <commented.h>', "math.h", "no/such.h"),
}
PROGRAMS["pypy"] = PROGRAMS["python"]
# Starting the other compilers takes most of a minute, so `make test-extra` does that.
QUICK = ("python", "javascript", "typescript", "ruby", "php", "go")
PROBED = [
    pytest.param(each, id=each.name, marks=[] if each.name in QUICK else pytest.mark.extra_languages)
    for each in RUNTIMES
]


def surveyed(run, *options):
    done = cli("libraries", run, "--format", "json", *options)
    assert done.status == 0, done.stderr
    return {row["name"]: row for row in json.loads(done.stdout)}


def judged(folder, dataset, language, *programs, options=()):
    rows = [{"question_id": "a", "language": language, "code": code} for code in programs]
    file = write_lines(folder / "programs.jsonl", rows)
    done = cli("judge", file, "--dataset", dataset, "--out", folder / "run", *options)
    assert done.status == 0, done.stderr
    return folder / "run"


@pytest.mark.parametrize("runtime", list(RUNTIMES), ids=lambda runtime: runtime.name)
def test_every_language_finds_its_imports(runtime):
    code, present, missing = PROGRAMS[runtime.name]
    assert imports_in(code, runtime) == imports_in(code.replace("\n", "\r\n"), runtime)
    assert imports_in(code, runtime) == {*present.split(), *missing.split()}


@pytest.mark.slow
@pytest.mark.parametrize("runtime", PROBED)
def test_every_toolchain_tells_what_it_lacks(runtime, doubling, tmp_path):
    skip_if_absent(runtime.name)
    code, present, missing = PROGRAMS[runtime.name]
    found = surveyed(judged(tmp_path, doubling, runtime.name, code))
    expected = dict.fromkeys(present.split(), False) | dict.fromkeys(missing.split(), True)
    assert {name: row["missing"] for name, row in found.items()} == expected


def test_it_counts_programs_and_asks_the_toolchain_that_the_run_had(doubling, tmp_path):
    programs = [
        "import six\nimport six\n" + RIGHT,
        "import six, sklearn",
        "import sklearn\nimport bs4",
        "import six",
    ]
    run = judged(tmp_path, doubling, "python", *programs, options=["--library", "python:six"])

    rows = [list(row.values()) for row in surveyed(run).values()]

    assert rows == [
        ["python", "six", 3, 1, False, None],
        ["python", "sklearn", 2, 2, True, "python:scikit-learn"],
        ["python", "bs4", 1, 1, True, "python:beautifulsoup4"],
    ]
    table = cli("libraries", run).stdout
    assert "\n  --library python:scikit-learn --library python:beautifulsoup4\n" in table
    assert "a model may have made it up" in table


@pytest.mark.slow
def test_a_run_records_its_tasks_libraries_and_they_are_not_missing(tmp_path):
    suite = "def test_cases(runner):\n    assert runner('')[0] == '3\\n'\n"
    row = {"task_id": "t", "language": "python", "program": "import pytz\nprint(3)", "test_suite": suite}
    command = ["judge", write_lines(tmp_path / "c.jsonl", [row]), "--out", tmp_path / "run"]
    assert cli(*command).status == 0
    record = json.loads((tmp_path / "run/run.json").read_text())
    facts = record["toolchains"]["python"]

    assert "pandas 2.0" in facts["version"]
    assert "pytz" in facts["libraries"]
    assert facts["task_libraries"] == facts["libraries"]
    assert record["fingerprint"]["toolchains"]["python"] == facts["sha256"]
    assert surveyed(tmp_path / "run")["pytz"]["missing"] is False

    del facts["task_libraries"]  # as runs were written before
    facts["libraries"] = []
    (tmp_path / "run/run.json").write_text(json.dumps(record))
    assert surveyed(tmp_path / "run")["pytz"]["missing"] is False
    assert "1 verdict already in" in cli(*command).stderr


def test_a_run_that_is_not_yet_judged_is_read_from_its_replies(server, doubling, tmp_path):
    server.answer = lambda *_: fenced("import heapq, nope\n")
    cli("generate", *asking(server, doubling, tmp_path))
    found = {name: (row["programs"], row["missing"]) for name, row in surveyed(tmp_path).items()}
    assert found == {"heapq": (4, False), "nope": (4, True)}


def test_a_name_that_is_not_plain_is_shown_as_text_and_goes_into_no_command(doubling, tmp_path):
    run = judged(tmp_path, doubling, "javascript", 'require("\x1b[2Ja"); require("$(b) c"); require("--d")')
    table = cli("libraries", run).stdout
    assert "not tried  \\x1b[2Ja\n" in table
    assert "--library" not in table
    assert {row["missing"] for row in surveyed(run).values()} == {None}


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    done = cli("libraries", tmp_path)
    assert (done.status, "is not a run" in done.stderr) == (2, True)
