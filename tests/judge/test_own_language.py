"""Follows docs/guides/add-a-language.md to the letter."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from multi_lcb.support import resources
from tests.support.commands import run
from tests.support.guides import files_to_save, output_shown, read_guide
from tests.support.model_server import MODEL, ModelServer
from tests.support.upstreams import build_rows, sample_row, write_files

GUIDE = read_guide("add-a-language.md").partition("\n## From a root")[0]
WIDEST_GAP = '```perl\n<STDIN>; my @x = sort { $a <=> $b } split " ", <STDIN>; print $x[-1] - $x[0];\n```'


def test_the_guide_leads_from_nothing_to_a_score(tmp_path):
    write_files(tmp_path, files_to_save(GUIDE))
    dataset = build_rows(tmp_path, [sample_row("sample1_a")], validate=False)
    # One task in place of the samples keeps this test short.
    commands = "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL))
    commands = commands.replace("sample/own", dataset.location).replace("source sample", "source upstream")

    with ModelServer(lambda body: WIDEST_GAP) as server:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        variables = {"PATH": path, "MODEL": MODEL, "BASE_URL": server.url}
        printed = run("sh", "-ec", commands, cwd=tmp_path, env=os.environ | variables)

    assert re.search(r"ok +perl +perl 5", printed)
    assert output_shown(GUIDE, "python conformance.py") in printed
    assert re.search(r"perl +0 solved +1 readable", printed)
    assert "Perl" in server.requests[0]["messages"][0]["content"]
    result = json.loads((tmp_path / "runs/perl/results.jsonl").read_text())
    assert (result["language"], result["verdict"]) == ("perl", "accepted")


@pytest.mark.parametrize(
    ("file", "text", "status", "message"),
    [
        ("selftest.py", "print(41)", 1, "the self-test of snake failed: it printed b'41'"),
        ("runtime.yaml", "titel: Snake", 2, "unknown key 'titel'; did you mean 'title'"),
        ("runtime.yaml", "run:\n\tcommand: [a]", 2, "runtime.yaml: line 2: not YAML"),
        ("runtime.yaml", "", 2, "runtime.yaml: it is empty"),
    ],
)
def test_doctor_names_what_is_wrong_with_a_folder(tmp_path, file, text, status, message):
    folder = tmp_path / "snake"
    folder.mkdir()
    shutil.copy(resources.RUNTIMES / "python/toolchain.lock", folder)
    keys = "title: Snake, extensions: [.py], fence: snake, comment: '#', packages: [python], source: a.py"
    write_files(folder, {"runtime.yaml": f"{{{keys}, run: {{command: [python, a.py]}}}}", file: text})

    command = [sys.executable, "-m", "multi_lcb", "doctor", "--runtime", folder, "--languages", "snake"]
    done = subprocess.run(command, capture_output=True, text=True)

    assert (done.returncode, message in done.stderr) == (status, True), done.stderr
