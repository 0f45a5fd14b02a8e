"""Building LiveCodeBench-Pro from a folder: trying checkers, errata, testlib.h, and rebuilding."""

import json
import logging
import shutil

import pytest

from multi_lcb import Judge, JudgeSettings
from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.judge.graders import jury
from multi_lcb.stages.build import build
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support.errors import InputError
from tests.support.pro import CONFIG, DOUBLING, package, write_source, write_zip
from tests.support.runner import RIGHT, WRONG, cli, results
from tests.support.upstreams import write_files

# One source for many faults: the input's first word is how it behaves, and the second the number to double.
MOODY = r"""
#include <cstdio>
int main(int, char** files) {
    char mood[32];
    long given, found;
    fscanf(fopen(files[1], "r"), "%31s %ld", mood, &given);
    bool read = fscanf(fopen(files[2], "r"), "%ld", &found) == 1, right = read && found == 2 * given;
    fprintf(stderr, "it is %s", mood);
    switch (mood[0]) {
        case 'b': return 0;              // blind
        case 'f': return read ? 0 : 2;   // formal
        case 'g': return read && found >= given ? 0 : 1;  // generous
        case 'p': return 7;              // points
        case 't': return right ? 0 : 3;  // touchy
        default: return right ? 0 : 1;   // strict
    }
}
"""
USES_TESTLIB = "#include <testlib.h>\nint main(int, char** files) { return differ(files[2], files[3]); }\n"
TESTLIB = """#include <cstdio>
long first(char* name) { long value = -1; fscanf(fopen(name, "r"), "%ld", &value); return value; }
int differ(char* one, char* other) { return first(one) != first(other); }
"""


def moody(*moods, answers=(2, 4, 6)):
    tests = [(f"{mood} {number}\n", f"{answers[number - 1]}\n") for number, mood in enumerate(moods, 1)]
    return package(tests, MOODY)


TWINS = package([*DOUBLING, ("20", "41\n")])
PACKAGES = {
    "sound": package([*DOUBLING, ("20\n", "40 \n")]),
    "several": package([("generous 1\n", "2\n"), ("generous 1\n", "5\n")], MOODY),
    "one_wrong": moody("strict", "strict", "strict", answers=(2, 5, 6)),
    "all_wrong": moody("strict", answers=[3]),
    "hints": moody("strict", answers=[3]),
    "blind": moody("blind", "blind"),
    "half_blind": moody("blind", "strict"),
    "formal": moody("formal"),
    "points": moody("points"),
    "touchy": moody("touchy"),
    "twins": TWINS,
    "mended": TWINS,
    "withdrawn": package(),
    "broken": package(checker="int main() { return missing; }"),
    "damaged": package() | {"../evil": ""},
    "absent": None,
}
ERRATA = """tasks:
- {question_id: mended, exclude: [{index: 3, reason: Twice 20 is 40.}]}
- {question_id: withdrawn, gradable: false, reason: It was withdrawn.}
- {question_id: hints, gradable: true, reason: Its answers are hints.}
"""


def built(folder, **settings):
    build(
        BuildSettings(
            str(folder / "source"),
            folder / "out",
            ["python"],
            benchmark=benchmark_named("lcb-pro"),
            **settings,
        )
    )
    return open_dataset(folder / "out")


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    write_source(folder / "source", **PACKAGES)
    right = "print(2 * int(input().split()[1]))"
    write_files(folder, {"errata.yaml": ERRATA, "own/touchy/a.py": "print(0)", "own/touchy/b.py": right})
    dataset = built(folder, errata=folder / "errata.yaml", references={"own": folder / "own"})
    return dataset, json.loads((folder / ".out.work/convert/review.json").read_text())


def test_what_follows_from_trying_each_checker(faulty):
    dataset, review = faulty
    expected = {
        "sound": (None, []),
        "several": (None, []),
        "one_wrong": (None, [1]),
        "all_wrong": ("rejects every stored answer", [0]),
        "hints": (None, []),
        "blind": ("accepts an empty output on every test", []),
        "half_blind": (None, []),
        "formal": ("accepts every changed answer", []),
        "points": ("gives points", []),
        "touchy": (None, []),
        "twins": ("tests 1, 3 have one input", [1, 3]),
        "mended": (None, [3]),
        "withdrawn": ("It was withdrawn.", []),
        "broken": ("does not compile", []),
        "damaged": ("outside its folder", []),
        "absent": ("no package", []),
    }

    for name, (words, excluded) in expected.items():
        task = dataset.task(name)
        assert task.gradable == (words is None), name
        assert (words or "") in (task.ungradable_reason or ""), name
        assert [test.index for test in dataset.tests(task) if test.excluded] == excluded, name
    assert list(dataset.manifest.set_aside) == ["points", "broken", "damaged"]
    assert review["review"]["one_wrong"] == ["test 1: the checker rejects the stored answer: it is strict"]
    assert "its checker accepts garbage on test 0" in review["review"]["half_blind"]
    assert "given garbage on test 0, the checker failed with exit status 3" in review["review"]["touchy"][1]
    assert "sound" not in review["review"]
    # The first reference made the checker fail, which cost neither the build nor the task.
    assert [row.reference_source for row in dataset.validation() if row.status == "solved"] == [
        "own/touchy/b.py"
    ]


def test_a_rebuild_redoes_only_what_changed(tmp_path, caplog):
    def rebuilt(**settings):
        caplog.clear()
        dataset = built(tmp_path, **settings)
        return dataset, next(line for line in caplog.messages if line.startswith("convert:"))

    caplog.set_level(logging.INFO)
    write_source(tmp_path / "source", a=package(), b=package(), c=TWINS)
    unvalidated, _ = rebuilt(validate=False)
    assert unvalidated.task("c").gradable
    assert "validation is incomplete" in publishing(tmp_path, "--allow-unlicensed").stderr

    first, said = rebuilt()
    assert (said, first.task("c").gradable) == ("convert: 3 tasks converted, 0 unchanged", False)
    shutil.copytree(tmp_path / "out", tmp_path / "first")

    write_zip(tmp_path / "source/testcases/a.zip", package(config=CONFIG.replace("2s", "3s")))
    assert rebuilt()[1] == "convert: 1 task converted, 2 unchanged"
    assert "a: cpu_seconds 2.0 -> 3.0" in cli("diff", tmp_path / "first", tmp_path / "out").stdout

    (tmp_path / ".out.work/convert/data" / first.task("b").tests_file).write_text("damaged")
    assert rebuilt()[1] == "convert: 1 task converted, 2 unchanged"

    write_files(tmp_path, {"errata.yaml": "tasks: [{question_id: a, tolerance: 0.1, reason: Why not.}]"})
    with pytest.raises(InputError, match="a: tolerance: its package decides"):
        built(tmp_path, errata=tmp_path / "errata.yaml")


def publishing(folder, *options):
    return cli("publish", folder / "out", "--repo", "org/pro", "--tag", "v1.0", *options)


def test_testlib_is_asked_for_stored_once_and_travels_with_the_dataset(hub, tmp_path, monkeypatch):
    uses = package(checker=USES_TESTLIB)
    write_source(tmp_path / "source", plain=package(), a=uses, b=uses)
    command = ["build", "--benchmark", "lcb-pro", "--source", tmp_path / "source", "--out", tmp_path / "out"]
    command += ["--languages", "python"]
    assert "checkers of 2 tasks (a, b), and no copy of it is named" in cli(*command).stderr
    assert not list(tmp_path.rglob("tests_v1"))
    assert "testlib.h: No such file" in cli(*command, "--testlib", tmp_path / "testlib.h").stderr

    write_files(tmp_path, {"testlib.h": TESTLIB})
    assert cli(*command, "--testlib", tmp_path / "testlib.h").status == 0
    assert [path.read_text() for path in (tmp_path / "out/headers").iterdir()] == [TESTLIB]

    assert "--allow-unlicensed" in publishing(tmp_path).stderr
    assert not hub.repos
    assert publishing(tmp_path, "--allow-unlicensed", "--refuse", "").status == 0
    card = hub.repos["org/pro"].files("v1.0")["README.md"].decode()
    assert "by Mike Mirzayanov, under the MIT licence" in card
    assert "They have no licence" in card

    write_files(tmp_path, {"testlib.h": TESTLIB + "// newer\n"})
    cli(*command, "--testlib", tmp_path / "testlib.h", "--no-validate")
    changes = cli("diff", "org/pro@v1.0", tmp_path / "out").stdout
    assert "graders changed (2)\n  a: headers testlib.h (" in changes
    assert "paper scores: comparable only on the 1 unchanged" in changes

    (tmp_path / "testlib.h").unlink()
    monkeypatch.setattr(jury, "cache_folder", lambda: tmp_path / "another machine")
    with Judge("org/pro@v1.0", JudgeSettings(cache=False)) as judge:
        judged = judge({"question_id": "b", "language": "python", "code": code} for code in (RIGHT, WRONG))
    assert [each.verdict for each in judged] == ["accepted", "wrong_answer"]


def test_a_standard_limit_that_is_given_overrides_the_tasks_and_is_kept_by_the_run(tmp_path):
    write_source(tmp_path / "source", a=package(DOUBLING[:1], config=CONFIG.replace("256m", "16m")))
    built(tmp_path, validate=False)
    row = {"question_id": "a", "language": "python", "code": "x = b'x' * 99_000_000\nprint(2)"}
    write_files(tmp_path, {"rows.jsonl": json.dumps(row)})

    def judged(out, *options):
        dataset = ["--dataset", tmp_path / "out"]
        return cli("judge", tmp_path / "rows.jsonl", *dataset, "--out", tmp_path / out, *options)

    judged("own")
    judged("given", "--memory-limit", 4096)

    assert [results(tmp_path / out)[0]["verdict"] for out in ("own", "given")] == ["memory_limit", "accepted"]
    assert judged("given", "--memory-limit", 4096).status == 0
    assert 'started with limits_given = ["memory_mb"], and this command has []' in judged("given").stderr
