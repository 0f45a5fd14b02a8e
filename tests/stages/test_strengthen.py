"""The stage, on a task whose own generator decides the inputs."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from multi_lcb import Judge, Limits, Reward
from multi_lcb.authoring.settings import Authoring
from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.cli.build import app as build_app
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.sandbox.runner import Runner
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.graders import Asset
from multi_lcb.model.limits import LARGEST_LIMIT, TaskLimits
from multi_lcb.stages.references.reading import in_folder
from multi_lcb.stages.release.diff import diff, diff_lines
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen import choosing, voting, written
from multi_lcb.stages.strengthen.choosing_job import ChoosingJob
from multi_lcb.stages.strengthen.written_job import UnfitError
from multi_lcb.store.old_formats.translations import independent_source_in
from multi_lcb.store.tables import stored_size
from multi_lcb.support.errors import InputError
from tests.support.generated_tests import (
    BY_ENDS,
    BY_SORTING,
    GENERATOR,
    ID,
    ROW,
    VALIDATOR,
    WRONG_ON_NEGATIVES,
    WRONG_ON_ONE_INPUT,
    generate,
    made,
    posts_of,
    review,
    shown,
)
from tests.support.model_server import MODEL, ModelServer, in_turn
from tests.support.upstreams import build_rows, write_files


@pytest.fixture(scope="module")
def strong(tmp_path_factory):
    two = {"a.py": BY_SORTING, "wrong.py": WRONG_ON_ONE_INPUT}
    return generate(tmp_path_factory.mktemp("strong"), one=BY_ENDS, two=two)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("plain"), most=0)


def test_few_valid_tests_are_kept_with_right_answers_and_their_origin(strong):
    tests = made(strong)

    assert [test.index for test in tests] == list(range(3, 9))
    assert {test.group for test in tests} == {"generated"}
    assert [test.output for test in tests] == [f"{max(posts_of(t)) - min(posts_of(t))}\n" for t in tests]
    assert {test.origin for test in tests} == {
        f"generator.py, {size}; agreed by one, two" for size in ("tiny", "small", "large")
    }
    assert strong.manifest.configs["tests_generated"] == {"test": [strong.task(ID).generated.file]}


def test_the_one_input_that_catches_a_known_wrong_program_is_kept(strong):
    assert [29, 0] in map(posts_of, made(strong))


def test_the_shortest_input_is_kept_though_it_catches_no_known_program(tmp_path):
    generator = GENERATOR.replace('"tiny": [seed, 0]', '"tiny": [0, 0] if seed == 29 else [seed + 10, 0]')

    assert [0, 0] in map(posts_of, made(generate(tmp_path, written=generator, most=10)))


def test_only_strict_moves(strong, plain):
    programs = [BY_ENDS, WRONG_ON_NEGATIVES, "print(6)", "print(", ""]
    rows = [{"question_id": ID, "language": "python", "code": code} for code in programs]
    with Judge(strong) as with_tests, Judge(plain) as without:
        after, before = with_tests(rows), without(rows)

    assert [each.passed_strict for each in after] == [True, False, False, False, False]
    assert [each.passed_strict for each in before] == [None] * 5
    for field in ("verdict", "passed", "passed_paper", "tests_run", "tests_passed", "failure", "detail"):
        assert [getattr(each, field) for each in after] == [getattr(each, field) for each in before]
    assert after[1].passed
    assert after[1].failure_strict.input == made(strong)[after[1].failure_strict.test - 3].input
    assert after[1].detail_strict == f"generated test {after[1].failure_strict.test} is a wrong_answer"
    assert after[2].failure_strict is None  # it was never run on them
    assert strong.task(ID).to_row() | {"generated": None} == plain.task(ID).to_row()
    assert strong.prompts("python") == plain.prompts("python")
    assert "tests_generated" not in plain.manifest.configs


def test_only_a_generated_test_gives_twice_the_time(strong):
    slow = BY_ENDS + "import time\nwhile {} and time.process_time() < {}: pass\n"
    programs = [slow.format("len(posts) > 1000", seconds) for seconds in (0.7, 9)] + [slow.format(True, 0.7)]
    with Judge(strong, JudgeSettings(Limits(cpu_seconds=0.5))) as judge:
        slower, endless, always_slower = judge(
            [{"question_id": ID, "language": "python", "code": code} for code in programs]
        )

    assert slower.passed_strict
    assert (endless.passed, endless.passed_strict) == (True, False)
    assert endless.detail_strict.endswith("is a time_limit\nthe program used more than 1 s of CPU time")
    assert always_slower.verdict == "time_limit"


def test_the_largest_time_limit_is_not_doubled(strong):
    with Judge(strong, JudgeSettings(Limits(cpu_seconds=LARGEST_LIMIT))) as judge:
        assert judge([{"question_id": ID, "language": "python", "code": BY_ENDS}])[0].passed_strict


def test_the_reward_can_use_strict(strong, plain):
    replies = [f"```python\n{code}```" for code in (BY_ENDS, WRONG_ON_NEGATIVES)]

    assert Reward(strong, "python")(replies, [ID, ID]) == [1.0, 1.0]
    assert Reward(strong, "python", score="strict")(replies, [ID, ID]) == [1.0, 0.0]
    answers = [test.output for test in (*strong.tests(strong.task(ID)), *made(strong))]
    constant = [f"```python\nprint({answers[-1].strip()})\n```"]
    share = answers.count(answers[-1]) / len(answers)
    assert Reward(strong, "python", score="strict", partial=True)(constant, [ID]) == [share]
    with pytest.raises(InputError, match="has no generated tests"):
        Reward(plain, "python", score="strict")
    with pytest.raises(InputError, match="corrected or strict, not 'best'"):
        Reward(strong, "python", score="best")


def test_show_the_card_and_diff_give_the_tests_and_their_origin(strong, plain):
    card = Path(strong.location, "README.md").read_text()
    assert "| sample1\\_a | 6 | generator.py, large, generator.py, small" in card
    assert "generator.py, large; agreed by one, two" in shown(strong)
    assert shown(strong, "--test", "8") == made(strong)[-1].input
    assert "built without them" in shown(plain)
    lines = diff_lines(diff(plain, strong), 5)
    assert lines[0] == "generated tests changed (1)"
    assert "0 -> 6, 6 added (" in lines[1]
    assert lines[2:] == [
        "corrected scores: comparable",
        "paper scores: comparable",
        "strict scores: not comparable: only one build has generated tests",
    ]


def test_a_build_from_nothing_gives_the_same_bytes(strong, tmp_path):
    two = {"a.py": BY_SORTING, "wrong.py": WRONG_ON_ONE_INPUT}

    again = generate(tmp_path, one=BY_ENDS, two=two, judge=JudgeSettings(cache=False))

    assert again.manifest.files == strong.manifest.files


def test_a_rebuild_runs_nothing_but_replaces_what_is_damaged(tmp_path, monkeypatch):
    first = generate(tmp_path)
    (saved,) = (tmp_path / ".multi-lcb.work/strengthen/tasks").glob("*.parquet")
    with monkeypatch.context() as patch:
        patch.delattr(ChoosingJob, "result_type")
        assert generate(tmp_path).manifest == first.manifest
    saved.write_bytes(b"cut")

    assert generate(tmp_path).manifest == first.manifest


@pytest.mark.parametrize(
    "collections",
    [
        pytest.param({"one": {"a.py": BY_ENDS, "b.py": BY_SORTING}}, id="one archive"),
        pytest.param({"one": BY_ENDS, "two": BY_ENDS.replace(" - ", "-")}, id="a copy"),
        pytest.param({"one": BY_ENDS, "two": "print(6)"}, id="one fails upstream's tests"),
    ],
)
def test_one_source_is_not_enough(tmp_path, collections):
    dataset = generate(tmp_path, **collections)

    assert "none, as its passing references come from fewer than two independent sources" in shown(dataset)
    with Judge(dataset) as judge:
        assert judge([{"question_id": ID, "language": "python", "code": BY_ENDS}])[0].passed_strict is None


@pytest.mark.parametrize(
    ("source", "independent"),
    [
        ("archive/C#/12/a.cs", "archive"),
        ("results/Model-A#abc1_a/3", "results/Model-A"),
        ("translated from archive/1/a.py", "archive"),
        ("translated from results/Model-A#12/0", "results/Model-A"),
        ("translated from model-written", "model-written"),
    ],
)
def test_an_old_translation_speaks_for_its_original(source, independent):
    assert independent_source_in(source) == independent


def test_each_family_of_models_is_a_source_and_so_is_an_archive(plain, tmp_path):
    results = json.dumps(
        [{"question_id": ID, "code_list": [BY_ENDS, BY_SORTING], "graded_list": [True, True]}]
    )
    write_files(tmp_path, {f"{ID}/a.py": BY_ENDS, "A_eval_all.json": results, "B_eval_all.json": results})
    write_files(tmp_path, {"o1-mini_eval_all.json": results, "GPT-4/Scenario_eval_all.json": results})

    found = in_folder("mine", tmp_path, [plain.task(ID)], load_runtimes().select(["python"]))

    sources = Counter(each.independent_source for each in found)
    assert sources == {"mine": 1, "mine/A_eval_all.json": 2, "mine/B_eval_all.json": 2, "OpenAI models": 4}


def test_each_reference_is_judged_once_and_a_translation_is_no_second_source(tmp_path, monkeypatch):
    judged, run = [], GradingJob.run
    monkeypatch.setattr(
        GradingJob, "run", lambda job, worker: judged.append(job.program.source) or run(job, worker)
    )
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")
    ruby = "gets\np gets.split.map(&:to_i).minmax.inject(:-).abs"
    with ModelServer(lambda _: f"```ruby\n{ruby}\n```") as server:
        settings = {"authoring": Authoring(server.url, MODEL), "judge": JudgeSettings(cache=False)}
        dataset = generate(tmp_path, most=2, validate=True, languages=["python", "ruby"], **settings)

    assert sorted(map(str.strip, judged)) == sorted([BY_ENDS.strip(), BY_SORTING.strip(), ruby])
    assert [test.origin.split("; ")[1] for test in made(dataset)] == ["agreed by one, two"] * 2


def test_a_slow_host_gives_the_voters_more_time(tmp_path, monkeypatch):
    limits, run = set(), Runner.run
    monkeypatch.setattr(Runner, "run", lambda *given: limits.add(given[3].cpu_seconds) or run(*given))
    monkeypatch.setenv("MULTI_LCB_TIME_FACTOR", "6")

    task = generate(tmp_path, most=1, judge=JudgeSettings(cache=False)).task(ID)

    assert 6 * task.limits.cpu_seconds / 3 in limits


def test_two_programs_do_not_outvote_a_third_and_the_input_is_listed_for_review(tmp_path):
    dataset = generate(tmp_path, one=BY_ENDS, two=BY_SORTING, three=WRONG_ON_NEGATIVES)

    assert len(made(dataset)) == 6
    assert all(max(posts_of(test)) >= 0 for test in made(dataset))
    camps = review(tmp_path)["disagreements"][ID][0]["answers"].values()
    assert sorted(camps) == [[f"one/{ID}/a.py", f"two/{ID}/a.py"], [f"three/{ID}/a.py"]]


def test_a_slow_reference_is_no_disagreement_but_python_must_be_quick(tmp_path, monkeypatch):
    monkeypatch.setattr(voting, "_SHARE_OF_THE_TIME_LIMIT", 0.03)
    slow = "while len(posts) > 1000: pass\n"
    ruby = {"a.rb": "gets\nposts = gets.split.map(&:to_i)\np posts.max - posts.min\n"}
    others = {"two": ruby, "three": {"a.rb": "gets\np gets.split.map(&:to_i).minmax.inject(:-).abs\n"}}

    def large_tests(folder, **collections):
        assets = {"validator.py": VALIDATOR, "generator.py": GENERATOR}
        write_files(folder / ".multi-lcb.work/strengthen/written" / ID, assets)
        references = {
            name: write_files(folder / name / ID, files).parent for name, files in collections.items()
        }
        settings = {"languages": ["python", "ruby"], "validate": False, "generated_tests": 6}
        dataset = build_rows(
            folder, [ROW], references=references, judge=JudgeSettings(cache=False), **settings
        )
        assert review(folder)["disagreements"] == {}
        return [test.origin for test in made(dataset) if "large" in test.origin]

    only_slow = {"one": {"a.py": BY_ENDS + slow}, **others}
    assert large_tests(tmp_path / "a", **only_slow) == []
    assert large_tests(tmp_path / "b", **only_slow, four={"a.py": BY_SORTING}) == [
        "generator.py, large; agreed by four, three, two"
    ]


def test_a_task_keeps_to_its_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(choosing, "STORED_BYTES_A_TASK", 1000)

    tests = made(generate(tmp_path, judge=JudgeSettings(cache=False)))

    assert len(tests) == 6
    assert sum(stored_size(test.input + test.output) for test in tests) <= 1000


def test_an_edited_generator_is_checked_again(tmp_path):
    dataset = generate(tmp_path, written="print(1)\nprint(1)\n")

    assert "The validator refuses all its inputs" in review(tmp_path)["without_tests"][ID]
    assert made(dataset) == []


def test_a_generator_that_hangs_or_floods_is_given_up_early(plain, monkeypatch):
    task, runs = replace(plain.task(ID), limits=TaskLimits(cpu_seconds=0.3)), []
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda *given: runs.append(given[2]) or run(*given))

    def inputs(generator):
        runs.clear()
        assets = (Asset("any.py", "python", source) for source in ("pass", generator))
        return written.written_inputs(engine, task, *assets)

    with Engine(JudgeSettings(cache=False)) as engine:
        engine.prepare(["python"])
        for generator, cause in {
            "while True: pass": "CPU time",
            "print('1' * 10**7)": "output limit",
        }.items():
            with pytest.raises(UnfitError, match=f"`0 tiny`: .*{cause}"):
                inputs(generator)
            assert runs == [b"0 tiny\n", b"1 tiny\n"]
        # One that ignores the size is asked until each size has its megabytes.
        assert len(inputs("print(2)\nprint('1' * 3_000_000, 1)")) == 1 + 1 + 3 + 4
        # One that hangs on one size keeps the others.
        kept = inputs(f"{GENERATOR}while size == 'small': pass")
        assert Counter(each.kind.split()[-1] for each in kept) == {"tiny": 40, "medium": 10, "large": 4}


def test_a_model_writes_and_mends_the_validator_and_the_generator(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")
    programs = ["raise SystemExit('no')", "pass", VALIDATOR, "print(1 / 0)", GENERATOR]
    with ModelServer(in_turn(*(f"```python\n{each}\n```" for each in programs))) as server:
        spent = generate(tmp_path, written=False, authoring=Authoring(server.url, MODEL, max_requests=1))
        assert (made(spent), len(server.requests)) == ([], 1)
        dataset = generate(tmp_path, written=False, authoring=Authoring(server.url, MODEL))

    _, refuses, accepts, _, crashes = (body["messages"][-1]["content"] for body in server.requests)
    assert "It refuses a sample" in refuses
    assert "It accepts a sample that has a line of junk" in accepts
    assert "ZeroDivisionError" in crashes
    assert "1000000000000000" not in json.dumps(server.requests)  # it is in a hidden test
    task = dataset.task(ID)
    assert [asset.source.strip() for asset in task.generated.assets] == [VALIDATOR.strip(), GENERATOR.strip()]
    assert (task.generated.count, task.assets) == (6, ())
    shutil.rmtree(tmp_path / ".multi-lcb.work/strengthen/tasks")
    assert generate(tmp_path, written=False).manifest == dataset.manifest


def test_a_dry_run_counts_the_generators(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")
    generate(tmp_path, written=False, most=0)
    options = {"source": "upstream", "out": "multi-lcb", "references": "one"}
    arguments = [f"--{name}={tmp_path / value}" for name, value in options.items()]
    arguments += [f"--references={tmp_path / 'two'}", "--languages=python", "--dry-run"]

    said = CliRunner().invoke(build_app, ["build", *arguments], catch_exceptions=False).stdout

    assert "generators       1 missing" in said
    assert "2 requests, and up to 6 with repairs" in said


def test_other_benchmarks_have_none(tmp_path):
    assert (
        BuildSettings("sample", tmp_path / "out", benchmark=benchmark_named("lcb-pro")).most_generated_tests
        == 0
    )
    with pytest.raises(InputError, match="no tests can be generated for lcb-pro"):
        BuildSettings("sample", tmp_path / "out", benchmark=benchmark_named("lcb-pro"), generated_tests=5)
