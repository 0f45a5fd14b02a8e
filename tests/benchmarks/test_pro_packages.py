"""Reading LiveCodeBench-Pro's splits and packages, as people write them and as they should not."""

import random
import stat
import struct
import zipfile

import pytest

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb_pro import archive
from multi_lcb.benchmarks.lcb_pro import package as packages
from multi_lcb.benchmarks.lcb_pro.conversion import lacks_testlib, read_package
from multi_lcb.benchmarks.lcb_pro.upstream import ProblemRow, ProProblem, read_problems
from multi_lcb.model.limits import TaskLimits
from multi_lcb.support.errors import InputError
from tests.support.pro import CONFIG, DOUBLING, package, write_split, write_zip

CLEAN = package()


def drafted(path, statement="Double it."):
    return read_package(ProProblem(ProblemRow("1A", statement)), path, Erratum("1A"), b"// testlib")


@pytest.fixture
def draft(tmp_path):
    return lambda files, **options: drafted(write_zip(tmp_path / "1A.zip", files), **options)


def without(name):
    return {key: value for key, value in CLEAN.items() if key != name}


@pytest.mark.parametrize(
    ("written", "limits"),
    [
        ("time_limit: 1.5s\nmemory_limit: 1g\n", TaskLimits(1.5, 1024)),
        ("time_limit: 1000ms\nmemory_limit: 256MB\n", TaskLimits(1, 256)),
        ("time_limit: 3 seconds\nmemory_limit: '512 MiB'\n", TaskLimits(3, 512)),
        ("time: 0.25S\nmemory: 262144k\n", TaskLimits(0.25, 256)),
        ("time_limit: 2\nmemory_limit: 64\ncomment: any\n", TaskLimits(2, 64)),
    ],
)
def test_limits_are_read_in_any_unit(draft, written, limits):
    task = draft(package(config=written)).task

    assert (task.limits, task.own_limits) == (limits, True)


def test_the_largest_limit_of_any_subtask_counts(draft):
    subtasks = "subtasks:\n- {n_cases: 1, time: 5s}\n- {n_cases: 2, memory: 64m}\n"
    task = draft(CLEAN | {"config.yaml": CONFIG + subtasks}).task

    assert (task.limits, task.test_count) == (TaskLimits(5, 256), 3)


LISTED = "".join(f"  - {{input: {number}.in, output: {number}.ans}}\n" for number in (1, 2, 3))
SAVED_OTHERWISE = {
    "windows": {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in CLEAN.items()},
    "in a folder": {"1A/": "", "__MACOSX/1A/._config.yaml": "x"} | {f"1A/{n}": t for n, t in CLEAN.items()},
    "backslashes": {name.replace("/", "\\"): text for name, text in CLEAN.items()},
    "from ./": {f"./{name}": text for name, text in CLEAN.items()},
    "no subtasks": CLEAN | {"config.yaml": CONFIG},
    "a quoted count": CLEAN | {"config.yaml": CONFIG + "subtasks: [{n_cases: '3'}]"},
    "other keys": CLEAN | {"config.yaml": CONFIG + "title: A\nchecker_type: testlib\nfilename: std.cc"},
    "listed cases": CLEAN | {"config.yaml": f"{CONFIG}subtasks:\n- cases:\n{LISTED}"},
    ".out": {name.replace(".ans", ".out"): text for name, text in CLEAN.items()},
    "chk.cc": {
        n.replace("checker.cpp", "chk.cc"): t.replace("checker: checker.cpp", "") for n, t in CLEAN.items()
    },
}


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_package_that_is_saved_otherwise_is_the_same_task(draft, how):
    clean = draft(CLEAN)

    assert [(test.input, test.output) for test in clean.tests] == DOUBLING
    assert draft(SAVED_OTHERWISE[how]) == clean


def test_unlisted_tests_are_in_the_order_of_their_numbers(draft):
    tests = [(f"{number}\n", "0\n") for number in range(12)]

    assert [test.input for test in draft(package(tests) | {"config.yaml": CONFIG}).tests] == list(dict(tests))


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def with_config(more):
    return CLEAN | {"config.yaml": CONFIG + more}


BAD = {
    "it lacks config.yaml": without("config.yaml"),
    "it lacks checker.cpp": without("checker.cpp"),
    "it lacks testdata/2.ans": without("testdata/2.ans"),
    "it lacks testdata/4.in": CLEAN | {"config.yaml": CONFIG + "subtasks: [{n_cases: 99999999999}]"},
    "it lacks ../../checker.cpp": package(config=CONFIG.replace("checker.cpp", "../../checker.cpp")),
    "'../evil' points outside": CLEAN | {"../evil": "x"},
    "'/evil' points outside": CLEAN | {"/evil": "x"},
    "testdata/1.in is a link": without("testdata/1.in") | {link("testdata/1.in"): "../config.yaml"},
    "it holds './checker.cpp' twice": CLEAN | {"./checker.cpp": ""},
    "in both 'a' and 'b'": {f"{top}/{name}": text for top in "ab" for name, text in CLEAN.items()},
    "testdata/1.in is not UTF-8, at byte 1": CLEAN | {"testdata/1.in": b"1\xff"},
    "config.yaml: line 2: not YAML": CLEAN | {"config.yaml": "a: [\n"},
    "config.yaml: it is empty": CLEAN | {"config.yaml": ""},
    "config.yaml: subtasks.0.n_cases": CLEAN | {"config.yaml": CONFIG + "subtasks: [{n_cases: many}]"},
    "subtasks.0: unknown key 'ncases'; did you mean 'n_cases'?": with_config("subtasks: [{ncases: 3}]"),
    "subtasks.1: a subtask needs either": with_config("subtasks: [{n_cases: 1}, {score: 50}]"),
    "subtasks.0: a subtask needs either": with_config("subtasks: [{n_cases: 1, cases: []}]"),
    "subtasks.0.type": with_config("subtasks: [{n_cases: 3, type: max}]"),
    "unknown key 'timelimit'": with_config("subtasks: [{cases: [{input: a, output: b, timelimit: 9s}]}]"),
    "unknown key 'tolerance'": with_config("tolerance: 0.1"),
    "config.yaml: checker_type": with_config("checker_type: lemon"),
    "names an interactor": with_config("interactor: talk.cc"),
    "counts none of the files": with_config("subtasks: [{n_cases: 0}]"),
    "counts none of the files in testdata/": with_config("input_suffix: .txt"),
    "config.yaml: it lacks memory_limit": package(config="time_limit: 1s\n"),
    "time_limit: '2000' is not from 0.01 to 120 s": package(config=CONFIG.replace("2s", "2000")),
    "time_limit: '1,5s' is not": package(config=CONFIG.replace("2s", "1,5s")),
    "memory_limit: '0m' is not": package(config=CONFIG.replace("256m", "0m")),
    "'leetcode' is neither": package(config=CONFIG.replace("default", "leetcode")),
    "checker.cpp is larger than the limit of 4 MB": package(checker=" " * (5 << 20)),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_package_sets_its_task_aside_with_the_cause(draft, tmp_path, cause):
    found = draft(BAD[cause])

    assert cause in found.set_aside
    assert (found.task.gradable, found.task.ungradable_reason, found.tests) == (False, found.set_aside, [])
    assert [path.name for path in tmp_path.iterdir()] == ["1A.zip"]


def test_sizes_are_limited(draft, monkeypatch, tmp_path):
    monkeypatch.setattr(packages, "MOST_TEST_MB", 1)
    monkeypatch.setattr(archive, "MOST_INFLATED_MB", 2)
    monkeypatch.setattr(archive, "MOST_FILES", 20)
    monkeypatch.setattr(archive, "MOST_ZIP_MB", 1)
    megabyte = "1" * (1 << 20)

    assert draft(package([(megabyte, "2")])).task.gradable
    assert "1.in is larger than the limit of 1 MB" in draft(package([(megabyte + "1", "2")])).set_aside
    assert "larger than the limit of 2 MB together" in draft(package([(megabyte, megabyte)])).set_aside
    assert "more files than the limit of 20" in draft(package(DOUBLING * 4)).set_aside
    assert "the zip is larger" in draft(CLEAN | {"noise": random.Random(1).randbytes(2 << 20)}).set_aside
    assert "another method" in drafted(write_zip(tmp_path / "1A.zip", CLEAN, zipfile.ZIP_BZIP2)).set_aside


def test_a_size_that_the_zip_understates_gets_nothing_past_the_limit(tmp_path):
    size = 5_000_001
    path = write_zip(tmp_path / "1A.zip", package(checker=" " * size))
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", size), struct.pack("<I", 10)))

    assert "checker.cpp is damaged" in drafted(path).set_aside


def test_no_damage_to_a_zip_is_a_crash_or_another_task(tmp_path):
    path, draw = write_zip(tmp_path / "1A.zip", CLEAN), random.Random(1)
    whole, clean = path.read_bytes(), drafted(path)
    for _ in range(300):
        damaged = bytearray(whole[: draw.choice([len(whole), len(whole), draw.randrange(1, len(whole))])])
        damaged[draw.randrange(len(damaged))] ^= draw.randrange(1, 256)
        path.write_bytes(damaged)
        found = drafted(path)
        assert not found.task.gradable or found == clean


def test_a_task_that_cannot_be_tested_says_why(draft):
    drafts = {
        "interactive": draft(package(config="type: Interactive\n")),
        "has no tests": draft(package([])),
        "package has no tests": draft({"config.yaml": CLEAN["config.yaml"]}),
        "no package": drafted(None),
    }

    for words, found in drafts.items():
        assert words in found.task.ungradable_reason
        assert (found.task.gradable, found.task.testable, found.set_aside) == (False, False, None)


TALKS = '#include "testlib.h"\nint main(int n, char** a) { registerInteraction(n, a); quitf(_ok, ""); }'
INTERACTIVE = "type: interactive\ntime_limit: 1s\nmemory_limit: 64m\n"


@pytest.mark.parametrize(
    ("named", "files", "assets"),
    [
        ("interactor: talk.cc\n", {"talk.cc": TALKS}, ["interactor.cpp"]),
        ("checker: talk.cc\n", {"talk.cc": TALKS}, ["interactor.cpp"]),
        ("", {"interactor.cc": TALKS + "// tout"}, ["checker.cpp", "interactor.cpp"]),
    ],
)
def test_an_interactor_is_found_and_a_checker_follows_if_it_has_a_file_to_read(draft, named, files, assets):
    packed = package(config=INTERACTIVE + named) | files
    del packed["testdata/1.ans"]

    found = draft(packed)

    assert (found.task.gradable, found.task.interactive) == (True, True)
    assert [asset.name for asset in found.task.assets] == assets
    assert list(found.headers.values()) == [b"// testlib"]
    assert [test.output for test in found.tests] == ["", "40\n", "600\n"]


def test_an_interactor_that_gives_only_points_cannot_grade(draft):
    found = draft(package(config=INTERACTIVE) | {"interactor.cpp": TALKS.replace("quitf(_ok", "quitp(1")})

    assert "only points" in found.task.ungradable_reason


def test_a_subtasks_own_limit_replaces_the_packages(draft):
    assert draft(with_config("subtasks: [{n_cases: 3, time: 1s}]")).task.limits.cpu_seconds == 1


def test_tests_that_the_config_does_not_count_are_noted(draft):
    found = draft(CLEAN | {"config.yaml": CONFIG + "subtasks: [{n_cases: 2}]"})

    assert (found.task.test_count, found.review) == (
        2,
        ["config.yaml does not count 3.in, which are left out"],
    )


def test_the_first_tests_are_public_as_far_as_the_statement_shows_them(draft):
    tests = draft(CLEAN, statement="Up to 20, so 40.\nInput\n1\nOutput\n2\nInput\n300\nOutput\n600").tests

    assert [test.group for test in tests] == ["public", "hidden", "hidden"]


@pytest.mark.parametrize("named", ['"testlib.h"', "<testlib.h>", '"../lib/testlib.h"'])
def test_a_checker_gets_the_headers_that_it_includes(draft, tmp_path, named):
    files = package(checker='#include "own.h"\n// #include "not.h"\n') | {
        "own.h": f" # include {named}",
        "not.h": "",
    }

    def headers(files):
        found = {header.name: text for header, text in draft(files).headers.items()}
        return found, lacks_testlib(tmp_path / "1A.zip")

    own = {"own.h": b'#include "testlib.h"'}
    assert headers(files) == (own | {"testlib.h": b"// testlib"}, True)
    assert headers(files | {"testlib.h": "// its own"}) == (own | {"testlib.h": b"// its own"}, False)
    assert headers(CLEAN) == ({}, False)


@pytest.mark.parametrize(
    ("splits", "day"),
    [
        (["biannual_2025_1_6", "quater_2025_4_6"], "2025-04-01T00:00:00"),
        (["biannual_2025_1_6", "quater_2025_1_3"], "2025-01-01T00:00:00"),
        (["biannual_2024_7_12", "test"], "2024-07-01T00:00:00"),
        (["quater_2025_1_3", "biannual_2024_7_12"], "2024-07-01T00:00:00"),
        (["winter_2024_12_2", "month_2025_1_1"], "2025-01-01T00:00:00"),
        (["test", "odd_2025_13_14"], None),
    ],
)
def test_a_problem_is_one_task_and_is_never_dated_after_its_contest(tmp_path, splits, day):
    paths = [write_split(tmp_path, split, ["1A", "1A"]) for split in splits]

    (problem,) = read_problems({f"data/{path.name}": path for path in paths})

    assert (problem.contest_date, sorted(problem.splits), problem.review) == (day, sorted(splits), [])


def test_splits_that_disagree_are_noted_and_a_bad_table_is_named(tmp_path):
    paths = [write_split(tmp_path, split, ["1A"], difficulty=split) for split in "ab"]
    files = {f"data/{path.name}": path for path in paths}
    assert read_problems(files)[0].review == ["b has another row for it than the first in a"]

    write_split(tmp_path, "b", [None])
    with pytest.raises(InputError, match=r"b-00000-of-00001\.parquet: row 1: problem_id"):
        read_problems(files)
    paths[1].write_text("not Parquet")
    with pytest.raises(InputError, match=r"b-00000-of-00001\.parquet: "):
        read_problems(files)
