import re

import pytest

from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.judge.toolchains.runtime_yaml import read_keys
from multi_lcb.support.errors import InputError
from multi_lcb.support.resources import RUNTIMES
from tests.support.upstreams import write_files


def test_the_shipped_folders_meet_the_schema_and_share_no_file_by_a_link():
    for runtime in load_runtimes():
        assert read_keys(runtime.folder, checked=True)[0].title == runtime.title
    assert [path for path in RUNTIMES.rglob("*") if path.is_symlink()] == []


def test_a_folder_takes_the_keys_and_files_that_it_lacks_from_those_that_it_extends(tmp_path):
    files = {
        "common/runtime.yaml": "{extends: typescript, environment: {A: common, GOMAXPROCS: '2'}}",
        "common/support/globals.js": "// common",
        "mine/runtime.yaml": "{extends: ../common, title: M, run: {command: [node]}, environment: {A: own}}",
        "mine/selftest.ts": "// own",
    }
    runtimes = load_runtimes([write_files(tmp_path, files) / "mine"])
    mine, shipped = runtimes.get("mine"), runtimes.get("typescript")

    assert mine.environment == shipped.environment | {"A": "own", "GOMAXPROCS": "2"}
    assert (mine.compile, mine.run.fast, mine.aliases, mine.default) == (shipped.compile, None, [], False)
    assert (mine.program("selftest"), mine.program("echo")) == ("// own", shipped.program("echo"))
    assert mine.support_files() == shipped.support_files() | {
        "globals.js": tmp_path / "common/support/globals.js"
    }
    assert "warm.js" in mine.support_files()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{extends: pyhton, title: A}", "extends: there is no 'pyhton'"),
        ("{extends: ../mine, title: A}", "extends itself"),
        ("{extends: python}", "title: Field required"),
        ("{extends: python, title: A, run: {comand: [a]}}", "run: unknown key 'comand'; did you mean"),
        ("{extends: python, title: A, compile: {comand: [a]}}", "compile: unknown key 'comand'"),
        ("{extends: python, title: A, reads_input: '('}", "reads_input: not a regular expression"),
        ("{title: A}", "extensions: Field required"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"runtime\.yaml: .*{message}"):
        load_runtimes([write_files(tmp_path / "mine", {"runtime.yaml": text})])


@pytest.mark.parametrize(
    ("language", "start", "repeated"),
    [
        ("cpp", "istream_iterator<int>", " "),
        ("cpp", "", "istream_iterator<"),
        ("fortran", "use", " "),
        ("go", "", "func("),
        ("java", "", "int f() throws "),
        ("javascript", "", "\n"),
        ("javascript", "", "static\n"),
        ("lua", "require", " "),
        ("python", "", " \n"),
        ("ruby", "require", " "),
        ("typescript", "", " \n"),
        ("typescript", "", "public\n"),
    ],
)
def test_patterns_get_through_text_on_which_backtracking_would_hang(language, start, repeated):
    runtime = load_runtimes().get(language)
    text = start + repeated * (600_000 // len(repeated))
    patterns = [runtime.defines_function, runtime.reads_input, runtime.imports.pattern, runtime.run.cold_if]

    assert not any(re.search(each.replace("{function}", "f"), text) for each in patterns if each)


@pytest.mark.parametrize(
    ("code", "defines"),
    [
        ("def total (a): pass", True),
        ("total = lambda a: sum(a)", True),
        ("import math\ntotal=math.fsum", True),
        ("class Solution:\n    total = lambda self, a: sum(a)", True),
        ("def other(a):\n    total = 0", False),
        ("total == 3", False),
        ("totals = sum\ndef total_of(a): pass", False),
    ],
)
def test_python_may_define_its_function_by_an_assignment(code, defines):
    pattern = load_runtimes().get("python").defines_function.replace("{function}", "total")

    assert bool(re.search(pattern, code)) == defines


@pytest.mark.parametrize(
    ("source", "is_opened"),
    [
        ("<?php echo 1;", True),
        ("#!/usr/bin/env php\n<?PHP\necho 1;", True),
        ("Case #<?= 1 ?>", True),
        ("echo 1;", False),
        ("// no <?php here\necho '<?php';", False),
        ("echo 1; ?> and <?php echo 2;", False),
    ],
)
def test_php_gets_its_tag_only_where_it_has_none(source, is_opened):
    assert load_runtimes().get("php").with_opening(source) == (source if is_opened else f"<?php {source}")
