import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import multi_lcb
from multi_lcb import Completion, Judge, JudgeSettings, Limits, MultiLcbError, Reward
from tests.support.runner import RIGHT, WRONG, fenced
from tests.support.shared import ROOT


def test_importing_the_package_loads_nothing_else():
    code = "import sys, multi_lcb; print([m for m in sys.modules if m.startswith(('multi_lcb.', 'pyarrow'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_every_public_name_is_documented():
    page = (ROOT / "docs/reference/python-api.md").read_text()
    assert [name for name in multi_lcb.__all__ if f"`{getattr(multi_lcb, name).__name__}" not in page] == []


def test_messages_are_the_datasets_own_unless_a_template_is_given(doubling, tmp_path):
    dataset = multi_lcb.open_dataset(doubling)
    multi_lcb.messages(dataset, 3291, "Python").clear()  # as a caller that goes on with the chat may
    assert multi_lcb.messages(dataset, 3291, "Python") == dataset.prompts("python")["3291"]
    (tmp_path / "t").write_text("Q: {{ statement }}")
    assert (
        multi_lcb.messages(dataset, "a", "py", template=tmp_path / "t")[0]["content"] == "Q: Double it (a)."
    )


def test_a_batch_is_judged_in_its_own_order(doubling):
    batch = [
        Completion("d", "python", WRONG),
        Completion("b", "python", response="No."),
        {"question_id": 3291, "language": "py", "response": fenced(RIGHT)},
    ]
    with Judge(doubling) as judge:
        assert [judgement.verdict for judgement in judge(batch)] == ["wrong_answer", "no_code", "accepted"]
        assert judge([]) == []
        with pytest.raises(MultiLcbError, match="no task zz"):
            judge([Completion("zz", "python", RIGHT)])


def test_a_caller_does_not_wait_for_anothers_program(doubling):
    sleeper = Completion("a", "python", "import time; time.sleep(600)")
    with ThreadPoolExecutor() as threads, Judge(doubling, JudgeSettings(Limits(600), workers=3)) as judge:
        called, submitted = threads.submit(judge, [sleeper]), judge.submit(sleeper)

        assert judge([Completion("a", "python", RIGHT)])[0].passed
        assert judge.submit({"question_id": "a", "language": "py", "code": RIGHT}).result().passed
        assert judge.submit(Completion("a", "python", response="No.")).result().verdict == "no_code"
        assert (called.done(), submitted.done()) == (False, False)


def test_the_reward_is_called_as_the_trainer_calls_it(doubling):
    reward = pickle.loads(pickle.dumps(Reward(doubling, "python")))
    completions = [[{"role": "assistant", "content": fenced(RIGHT)}], fenced(WRONG), "No.", fenced(RIGHT)]
    columns = {"question_id": ["a", "a", "b", "untested"], "difficulty": ["easy"] * 4}
    with reward.judge:
        values = reward(prompts=[""] * 4, completions=completions, trainer_state=None, **columns)
    assert (reward.__name__, values) == ("multi_lcb", [1.0, 0.0, 0.0, None])
    with pytest.raises(MultiLcbError, match="question_id column"):
        reward(prompts=[""], completions=["No."])


def examples_in(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert examples
    return examples


@pytest.mark.parametrize(
    "page", ["reference/python-api.md", "reference/own-problems.md", "reference/reward.md"]
)
def test_the_manuals_examples_print_what_they_say(doubling, tmp_path, monkeypatch, capsys, page):
    (tmp_path / "multi-lcb").symlink_to(doubling)
    monkeypatch.chdir(tmp_path)
    for example in examples_in(page):
        exec(example, {})
        assert capsys.readouterr().out == example.rpartition("  # ")[2]
