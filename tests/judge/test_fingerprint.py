"""Each case edits a copy of the project, and asks that copy what it would install and judge by."""

import json
import os
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.graders import Checker
from multi_lcb.model.limits import Limits, TaskLimits
from multi_lcb.model.signature import Field, Signature
from multi_lcb.support.code_digests import digest_files
from tests.support.checkout import copy_checkout
from tests.support.commands import run
from tests.support.judging import ADDITION, problem

SHOW = """
import json
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox import base
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.task import Task

rules = Rules(JudgeSettings())
task = Task(question_id="t", release="v1", test_count=1, grader=TestsGrader(Checker(built_in="abc363_f")))
job = model_job(task, Program("kotlin", ""), None)
print(json.dumps([rules.digest_of(job), [base.digest(), rules.toolchains.get("kotlin").install_digest]]))
"""
JUDGE, LCB, JVM = "builder/multi_lcb/judge/", "builder/multi_lcb/benchmarks/lcb/", "runtimes/shared/jvm/"
PACKAGE = "builder/multi_lcb/"
NOTHING, INSTALLS, JUDGES, BOTH = (False, False), (False, True), (True, False), (True, True)
EDITS = {
    "heap share": (JUDGE + "policy.py", "HEAP_SHARE = 0.8", "HEAP_SHARE = 0.7", JUDGES),
    "thread cap": (JUDGE + "policy.py", "THREADS = 256", "THREADS = 99", JUDGES),
    "wall limit": (JUDGE + "policy.py", "CPU = 20", "CPU = 30", JUDGES),
    "token rule": (JUDGE + "checkers/decimals.py", "1e-12", "1e-11", JUDGES),
    "naming a limit": (JUDGE + "sandbox/runner.py", "Verdict.OUTPUT_LIMIT", "Verdict.RUNTIME_ERROR", JUDGES),
    "choice of pipes": (JUDGE + "sandbox/streams.py", "null|zero", "null", JUDGES),
    "final newline": (JUDGE + "graders/comparing.py", "given if given", "given if not given", JUDGES),
    "script faults": (JUDGE + "graders/script_faults.py", "is NameError", "is KeyError", JUDGES),
    "folding": (JUDGE + "scores.py", "task.gradable and ", "", JUDGES),
    "a field's shape": (PACKAGE + "model/signature.py", "self.depth > 0", "self.depth > 1", JUDGES),
    "wire format": (PACKAGE + "model/wire.py", '"true": True', '"True": True', JUDGES),
    "script's host": (JUDGE + "graders/script_host.py", "import ", "import os, ", JUDGES),
    "doctor": (JUDGE + "doctor.py", "import ", "import os, ", NOTHING),
    "supervisor": (JUDGE + "sandbox/supervisor/watch.c", "#include", "#define A\n#include", BOTH),
    "variables of all": (JUDGE + "toolchains/layout.py", '"UTC"', '"CET"', BOTH),
    "its checker": (LCB + "checkers/arithmetic.py", "<= 1000", "<= 999", JUDGES),
    "its checker's helper": (LCB + "checkers/arithmetic.py", "limit + 1", "limit", JUDGES),
    "its checker's constant": (LCB + "checkers/arithmetic.py", 'rb"[1-9]+', 'rb"[0-9]+', JUDGES),
    "paper's tolerance": (LCB + "checkers/paper.py", "1e-5", "1e-4", JUDGES),
    "package": ("runtimes/kotlin/toolchain.lock", "sha256: db", "sha256: ab", BOTH),
    "command": (JVM + "runtime.yaml", "command: [java,", "command: [java, -ea,", JUDGES),
    "stack": (JVM + "runtime.yaml", "stack_mb: 8", "stack_mb: 9", JUDGES),
    "variable": (JVM + "runtime.yaml", "setup:", "environment: {A: b}\nsetup:", BOTH),
    "memory pattern": (JVM + "runtime.yaml", "OutOfMemoryError'", "Error'", JUDGES),
    "support file": (JVM + "support/jvm.options", "-Xss512m", "-Xss1m", BOTH),
    "speed file": (JVM + "support/fast.options", "=2000", "=3000", INSTALLS),
    "fast path": (JVM + "runtime.yaml", "fast: [java,", "fast: [java, -ea,", NOTHING),
    "another checker": (LCB + "checkers/arithmetic.py", "integer(0, 9)", "integer(0, 8)", NOTHING),
    "another language": ("runtimes/java/support/JavaBuild.java", "class ", "class X", NOTHING),
    "prompt note": ("runtimes/kotlin/runtime.yaml", "It runs", "This runs", NOTHING),
    "pool": (JUDGE + "worker.py", "3 * threads", "4 * threads", NOTHING),
    "comment in options": (JVM + "support/fast.options", "# Options that", "# These", NOTHING),
    "comment in a script": (JVM + "support/prepare.sh", "set -eu", 'set -eu # it\'s "strict"', NOTHING),
    "comment in Java": (JVM + "support/Driver.java", "/** Calls", "// New.\n\n/** It calls", NOTHING),
    "comment in C": (JUDGE + "sandbox/supervisor/watch.c", "#include", "/* New. */\n#include", NOTHING),
    "comment in the judge": (JUDGE + "policy.py", "# A collector", "\n# One collector", NOTHING),
    "docstring in the judge": (JUDGE + "policy.py", "Fill in the", "Fill the", NOTHING),
    "comment in its checker": (LCB + "checkers/arithmetic.py", "# Of a factor", "# A factor", NOTHING),
}


def digests(checkout):
    # Without byte code: an edit of the same size within a second would not renew it.
    variables = {"PYTHONPATH": "builder", "PYTHONDONTWRITEBYTECODE": "1"}
    return json.loads(run(sys.executable, "-c", SHOW, cwd=checkout, env=os.environ | variables))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("checkout"))
    return folder, digests(folder)


def redone_after(checkout, edits):
    """Make the edits, see whether programs would be judged and toolchains installed again, and undo them."""
    folder, before = checkout
    with ExitStack() as undo:
        for file, old, new, _ in edits:
            text = (folder / file).read_text()
            assert old in text, file
            undo.callback((folder / file).write_text, text)
            (folder / file).write_text(text.replace(old, new, 1))
        after = digests(folder)
    return before[0] != after[0], before[1] != after[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, edit in EDITS.items() if edit[-1] != NOTHING])
def test_an_edit_redoes_what_it_can_change_and_no_more(checkout, name):
    assert redone_after(checkout, [EDITS[name]]) == EDITS[name][-1]


@pytest.mark.slow
def test_edits_that_can_change_no_verdict_redo_nothing(checkout):
    """One process tries them all. Only if that fails is each tried alone, to name it."""
    harmless = {name: edit for name, edit in EDITS.items() if edit[-1] == NOTHING}

    assert redone_after(checkout, harmless.values()) == NOTHING, [
        name for name, edit in harmless.items() if redone_after(checkout, [edit]) != NOTHING
    ]


@pytest.mark.slow
def test_a_module_that_a_checker_only_imports_counts(checkout):
    folder, _ = checkout
    checker, helper = folder / LCB / "checkers/arithmetic.py", folder / LCB / "checkers/helper.py"
    text = checker.read_text()
    checker.write_text(
        f"from multi_lcb.benchmarks.lcb.checkers.helper import MOST\n{text.replace('<= 1000', '<= MOST')}"
    )
    found = set()
    try:
        for most in (1000, 999):
            helper.write_text(f"MOST = {most}\n")
            found.add(digests(folder)[0])
    finally:
        checker.write_text(text)

    assert len(found) == 2


def test_all_that_a_task_or_a_run_sets_of_the_rules_counts_and_nothing_else():
    def digest(task=ADDITION, **settings):
        return Rules(JudgeSettings(**settings)).digest_of(task.job("python", ""))

    def changed(**fields):
        return digest(replace(ADDITION, task=replace(ADDITION.task, **fields)))

    cases = [(test.input, test.output) for test in ADDITION.cases]
    others = [
        digest(problem(cases[0])),
        digest(problem(cases[0], (*cases[1], "excluded"))),
        digest(problem(*cases, checker=Checker(tolerance=0.1))),
        digest(problem(*cases, checker=Checker(tolerance=0.1, absolute=True))),
        changed(gradable=False),
        changed(signature=Signature("f", (), Field("result", "bool"))),
        changed(limits=TaskLimits(memory_mb=99)),
        changed(libraries=("python:six",)),
        digest(limits=Limits(output_mb=1)),
    ]
    assert len({digest(), *others}) == len(others) + 1
    assert digest() == digest(workers=1, cold=True, sandbox="podman") == changed(statement="New.")


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("a.sh", "echo 'a # b'", "echo 'a # c'"),
        ("a.sh", "echo ${a#b}", "echo ${a#c}"),
        ("a.sh", "cat <<E\n#include <a>\nE", "cat <<E\n#include <b>\nE"),
        ("a.js", 'f("a // b")', 'f("a // c")'),
        ("a.js", r"/a\// + 1", r"/a\// + 2"),
        ("a.py", "x = '# a'", "x = '# b'"),
        ("a.py", "x = 0", "x = False"),
        ("a.py", "f(0)", "f(None)"),
        ("a.unknown", "# a", "# b"),
    ],
)
def test_code_that_resembles_a_comment_counts(tmp_path, name, one, other):
    def digest(text):
        (tmp_path / name).write_text(text)
        return digest_files({name: tmp_path / name})

    assert digest(one) != digest(other)


def test_a_kept_digest_that_is_damaged_or_cannot_be_written_changes_nothing(tmp_path, monkeypatch):
    files = {"a.py": tmp_path / "a.py"}
    files["a.py"].write_text("x = 1")
    monkeypatch.setenv("MULTI_LCB_CACHE", str(tmp_path / "cache"))
    first = digest_files(files)
    [kept] = (tmp_path / "cache" / "digests").iterdir()

    kept.write_text(first[:10])
    assert digest_files(files) == first
    monkeypatch.setenv("MULTI_LCB_CACHE", str(files["a.py"]))
    assert digest_files(files) == first
