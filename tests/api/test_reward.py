import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from multi_lcb import Completion, Judge, JudgeSettings, MultiLcbError, Reward, open_dataset
from multi_lcb.integrations.verl import compute_score
from multi_lcb.judge.sandbox.runner import Runner
from multi_lcb.model.graders import Asset, ScriptGrader
from multi_lcb.model.tests import Test
from tests.support.runner import RIGHT, WRONG, fenced
from tests.support.small_build import TESTS as STORED
from tests.support.small_build import entry, write_build

TESTS = [{"input": str(n), "output": str(2 * n), "public": n < 4} for n in range(1, 9)]
BY_ROTE = "print({1: 2, 2: 4, 3: 6}.get(int(input())))\n"
NEARLY_RIGHT = "n = int(input())\nprint(2 * n + (n == 1))\n"


@pytest.fixture
def inputs(monkeypatch):
    """Those that programs were run on, after the self-test."""
    seen, run = [], Runner.run

    def recording(self, executable, stdin, *more):
        seen.extend([] if stdin == b"20 22\n" else [int(stdin)])
        return run(self, executable, stdin, *more)

    monkeypatch.setattr(Runner, "run", recording)
    return seen


def test_the_share_ranks_a_nearly_right_program_above_the_samples_by_rote():
    replies = [fenced(code) for code in (RIGHT, NEARLY_RIGHT, BY_ROTE, "print(\n")] + ["No."]

    with pickle.loads(pickle.dumps(Reward(language="python", partial=True))) as reward:
        assert reward(replies, tests=[TESTS] * 5) == [1.0, 7 / 8, 0.0, 0.0, 0.0]
        assert reward([fenced(NEARLY_RIGHT)], tests=[TESTS[:3]]) == [2 / 3]


@pytest.mark.parametrize(
    ("score", "code", "value", "run_on"),  # a test that fails is run again cold
    [
        ("corrected", RIGHT, 1.0, [1, 2, 3]),
        ("corrected", WRONG, 0.0, [1, 2, 2]),
        ("corrected", "print(f'{2 * int(input())}.0')\n", 0.0, [1, 1]),
        ("paper", RIGHT, 0.0, [1, 2, -1, -1]),
        ("paper", "print(f'{max(2 * int(input()), 0)}.0')\n", 1.0, [1, 2, -1, 3]),
    ],
)
def test_only_the_tests_that_decide_the_score_are_run(tmp_path, inputs, score, code, value, run_on):
    tests = (*STORED, Test(2, "-1\n", "0\n", "n must be positive"), Test(3, "3\n", "6\n"))
    dataset = write_build(tmp_path, [entry("a", tests)])

    with Reward(dataset, "python", JudgeSettings(cache=False), score) as reward:
        assert (reward([fenced(code)], ["a"]), inputs) == ([value], run_on)


def test_a_task_that_is_not_gradable_is_run_only_for_paper(tmp_path, inputs):
    dataset = write_build(tmp_path, [entry("a", gradable=False)])

    with Reward(dataset, "python") as corrected, Reward(dataset, "python", score="paper") as paper:
        assert (corrected([fenced(RIGHT)], ["a"]), inputs) == ([None], [])
        assert paper([fenced(RIGHT)], ["a"]) == [1.0]


def test_a_cut_off_thought_earns_nothing():
    draft, answer = f"Perhaps this.\n{fenced(RIGHT)}But wait", fenced(RIGHT)
    replies = [
        draft,
        f"<think>\n{draft}",
        f"{draft}\n</think>\n",
        f"{fenced(WRONG)}</think>\n{answer}",
        [{"role": "assistant", "reasoning_content": "Easy.", "content": answer}],
        [{"role": "assistant", "reasoning_content": draft, "content": ""}],
    ]

    with pickle.loads(pickle.dumps(Reward(language="python", thinks=True))) as reward:
        assert reward(replies, tests=[TESTS] * 6) == [0.0, 0.0, 0.0, 1.0, 1.0, 0.0]
    with Reward(language="python", thinks=False) as reward:
        assert reward(replies[::3], tests=[TESTS] * 2) == [1.0, 1.0]


def test_a_cut_off_thought_is_told_without_being_asked_for():
    draft = f"Perhaps this.\n{fenced(RIGHT)}But wait"
    ended = f"Easy.\n</think>\n{fenced(RIGHT)}And so"
    prefilled = [{"role": "user", "content": "Double it."}, {"role": "assistant", "content": "<think>\n"}]
    prompts = ["Double it.<|assistant|><think>\n", prefilled, "Use <think> tags.", prefilled[:1]]

    with Reward(language="python") as reward:
        assert reward([draft] * 4, tests=[TESTS] * 4, prompts=prompts) == [0.0, 0.0, 1.0, 1.0]
        assert reward([draft] * 2, tests=[TESTS] * 2, finish_reason=["length", "stop"]) == [0.0, 1.0]
        assert reward([draft, ended], tests=[TESTS] * 2, finish_reason=[None, "length"]) == [0.0, 1.0]
        assert reward([draft] * 2, tests=[TESTS] * 2, finish_reason=[None, "stop"]) == [0.0, 1.0]


def test_a_judge_learns_from_any_reply_that_the_model_thinks():
    cut = {"language": "python", "response": f"{fenced(RIGHT)}But wait", "finish_reason": "length"}

    with Judge() as judge:
        assert judge([cut], tests=TESTS)[0].verdict == "accepted"
        assert judge([cut, cut | {"response": "Hm.\n</think>\n"}], tests=TESTS)[0].verdict == "truncated"


def test_every_column_that_says_how_to_grade_is_obeyed_or_refused(caplog):
    tests = [{"input": "", "output": "1 2"}]
    columns = {"any_order": [True, None, None], "interaction_format": [None, None, "Ask and flush."]}

    with Reward(language="python") as reward:
        assert reward([fenced("print(2, 1)\n")] * 3, official_tests=[tests] * 3, **columns) == [
            1.0,
            0.0,
            None,
        ]

    assert "an interactive problem needs its `interactor`" in caplog.text


def test_a_row_that_is_not_ours_does_not_lose_the_batch(doubling, caplog):
    rows = [
        (np.int64(3291), None, None, 1.0),
        (None, TESTS, "", 1.0),
        ("a", [], "py", 1.0),
        ("gsm8k-7", None, None, None),
        (None, None, None, None),
        ("a", None, "english", None),
        ("mine", [{"input": "1"}], None, None),
    ]
    ids, tests, languages, values = zip(*rows, strict=True)

    with Reward(doubling, "python") as reward:
        for _ in range(2):
            assert reward([fenced(RIGHT)] * len(rows), ids, languages, tests=tests) == list(values)

    assert len(caplog.messages) == 3
    assert "for mine: tests.0: 'output' is a required" in caplog.messages[-1]


def test_every_bad_row_of_a_training_set_is_named_once(caplog):
    rows = [
        {"problem_id": f"p{n:02}", "tests": [{"input": "1"}] * (n + 1), "tolerance": None} for n in range(67)
    ]
    rows[5] = {"problem_id": "p05\x1b[2J", "tests": TESTS, "tolerance": "small"}
    columns = {name: [row[name] for row in rows] * 2 for name in rows[0]}

    with Reward(language="python") as reward:
        with pytest.raises(MultiLcbError, match="67 rows cannot be judged") as refusal:
            reward.prepare([{"tests": TESTS}, *rows])
        assert reward(["No."] * 134, **columns) == [None] * 134
        for tests in ([{"input": "1"}], [{"input": "2"}], [{"input": "2"}]):  # rows without an id
            reward(["No."], tests=[tests])

    for said in (str(refusal.value), caplog.text):
        assert [said.count(f"p{n:02}") for n in range(67)] == [1] * 67
        assert "\x1b" not in said
    assert "(69 rows so far) for completion 0: tests.0" in caplog.messages[-1]


def test_verdicts_are_counted_for_the_log_and_for_trl(caplog):
    caplog.set_level("INFO", "multi_lcb")
    replies, metrics = [fenced(RIGHT), fenced(WRONG), "No.", "No.", "42"], {}

    with Reward(language="python") as reward:
        for _ in range(2):
            reward(replies, tests=[TESTS] * 4 + [None], log_metric=metrics.__setitem__)

    batch = {"accepted": 1, "wrong_answer": 1, "no_code": 2, "none": 1}
    assert {name: count for name, count in reward.counts.items() if count} == {
        name: 2 * count for name, count in batch.items()
    }
    assert metrics == {f"multi_lcb/{name}": batch.get(name, 0) for name in reward.counts}
    assert caplog.messages[-1] == "10 rewards so far: 4 no_code, 2 accepted, 2 wrong_answer, 2 None"


def test_a_file_of_suites_is_not_taken_for_a_repository(tmp_path, monkeypatch):
    suite = "def test_cases(runner):\n    assert [int(runner(n)[0]) for n in '12'] == [2, 4]"
    (tmp_path / "own").mkdir()
    (tmp_path / "own/suites.jsonl").write_text(
        json.dumps({"task_id": "a", "prompt": "?", "test_suite": suite})
    )
    monkeypatch.chdir(tmp_path)

    with pickle.loads(pickle.dumps(Reward("own/suites.jsonl", "python"))) as reward:
        assert reward([fenced(RIGHT), fenced(WRONG)], ["a"] * 2) == [1.0, 0.0]
    with pytest.raises(MultiLcbError, match="is a file"):
        open_dataset("own/suites.jsonl")


@pytest.mark.parametrize(
    ("language", "columns", "message"),
    [
        ("python", {"question_id": ["a"]}, "needs a tests column, or a dataset"),
        ("python", {"tests": TESTS}, "the tests column with a value for each"),
        (None, {"tests": [TESTS]}, "needs a language"),
        ("pyhton", {"tests": [TESTS]}, "unknown language"),
    ],
)
def test_a_mistake_in_the_set_up_is_raised(language, columns, message):
    with pytest.raises(MultiLcbError, match=message):
        Reward(language=language)([fenced(RIGHT)], **columns)


def test_prepare_finds_what_would_break_a_step(tmp_path):
    dataset = write_build(tmp_path, [entry("a"), entry("b")])
    (tmp_path / "tests/b.parquet").write_bytes(b"cut")
    rows = [{"question_id": "a"}, {"question_id": "gsm8k-7"}, {"tests": TESTS}]

    with Reward(dataset, "python") as reward:
        reward.prepare(rows)
        worker = reward.judge._engine._started._worker
        assert worker.is_ready(worker.toolchains.get("python"))
        with pytest.raises(MultiLcbError, match="row 3: tolerance"):
            reward.prepare([*rows, {"tests": TESTS, "tolerance": "small"}])
        with pytest.raises(MultiLcbError, match="no row has tests"):
            reward.prepare(rows[1:2])
        with pytest.raises(MultiLcbError, match=r"b\.parquet"):
            reward.prepare()


def test_a_suite_is_one_test_of_which_nothing_is_fed_back(tmp_path):
    suite = "def test_cases(runner):\n    assert [int(runner(n)[0]) for n in '12'] == [2, 4]"
    script = Asset("suite.py", "python", suite)
    dataset = write_build(tmp_path, [entry("a", (), grader=ScriptGrader(script.name), assets=(script,))])

    with Reward(dataset, "javascript", partial=True) as reward:
        reward.prepare()
        worker = reward.judge._engine._started._worker
        assert worker.is_ready(worker.toolchains.get("python"))
        assert reward([fenced(RIGHT), fenced(WRONG)], ["a"] * 2, ["python"] * 2) == [1.0, 0.0]
        (judgement,) = reward.judge([Completion("a", "python", WRONG)], all_tests=True)

    assert ([test.verdict for test in judgement.tests], judgement.feedback) == (["wrong_answer"], "")


def test_verl_scores_tests_and_question_ids_from_its_threads(doubling):
    stdin = json.dumps({"inputs": ["1\n", "2\n"], "outputs": ["2\n", "4\n"]})
    call = json.dumps({"fn_name": "twice", "inputs": ["1", "2"], "outputs": ["2", "4"]})
    samples = [
        (RIGHT, stdin, {"index": 0}, (1, 1, 1)),
        (WRONG, stdin, None, (0.5, 0, 1)),
        ("def twice(n): return 2 * n\n", call, None, (1, 1, 1)),
        ("print(2.01 * int(input()))\n", json.loads(stdin), {"tolerance": 0.1}, (1, 1, 1)),
        ("print(2, 1)\n", [{"input": "", "output": "1 2"}], {"any_order": True}, (1, 1, 1)),
        (RIGHT, stdin, {"interactor": {"code": "x"}}, (0, 0, 0)),
        (RIGHT, "3291", {"language": "py"}, (1, 1, 1)),
        (RIGHT, 3291, None, (1, 1, 1)),
        (RIGHT, "\\frac{1}{2}", None, (0, 0, 0)),
        (RIGHT, '{"inputs": [', None, (0, 0, 0)),
    ]

    def scored(sample):
        code, truth, extra, _ = sample
        given = {"solution_str": fenced(code), "ground_truth": truth, "extra_info": extra}
        options = {"dataset": str(doubling), "partial": True, "reward_router_address": "127.0.0.1:1"}
        return compute_score(data_source="taco", **given, **options)

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(scored, samples))

    assert found == [dict(zip(("score", "acc", "judged"), each[-1], strict=True)) for each in samples]
    assert compute_score("taco", fenced(WRONG), stdin)["score"] == 0
    with pytest.raises(MultiLcbError, match="compute_score has no option 'thinkz'"):
        compute_score("taco", fenced(RIGHT), stdin, thinkz=True)


def test_verl_is_warned_of_each_zero_that_stands_for_no_reward(tmp_path, caplog):
    dataset = write_build(tmp_path, [entry("a", gradable=False)])

    assert compute_score("lcb", fenced(RIGHT), "a", dataset=dataset)["judged"] == 0
    assert compute_score("math", "42", "", {"index": 7})["judged"] == 0

    assert "0 in place of a reward (1 row so far) for a: its task is not gradable" in caplog.messages[0]
    assert "for 7: it has no tests" in caplog.messages[1]
