"""Runs the scripts of docs/guides/train-with-the-reward.md."""

import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.support.guides import files_to_save, output_shown, read_guide
from tests.support.runner import RIGHT, fenced
from tests.support.upstreams import write_files

GUIDE = read_guide("train-with-the-reward.md")
FILES = files_to_save(GUIDE)


@pytest.fixture(autouse=True)
def _in_the_readers_folder(tmp_path, monkeypatch):
    write_files(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")


@pytest.mark.parametrize("script", ["try_reward.py", "write_parquet.py"])
def test_a_script_prints_what_the_guide_shows(script, capsys):
    exec(FILES[script], {})

    assert capsys.readouterr().out == output_shown(GUIDE, f"python {script}")


def test_the_trl_script_rewards_its_own_problems(monkeypatch):
    """TRL needs PyTorch and a model, so this calls the reward as its trainer does."""
    rewards = []

    def trainer(model, reward, config, train_dataset):
        columns = train_dataset[:]
        replies = [[{"role": "assistant", "content": fenced(code)}] for code in (RIGHT, "print(input())\n")]
        given = {"prompts": columns.pop("prompt"), "completions": replies, "trainer_state": None}
        return SimpleNamespace(train=lambda: rewards.extend(reward(**given, **columns)))

    monkeypatch.setitem(sys.modules, "trl", SimpleNamespace(GRPOConfig=Mock(), GRPOTrainer=trainer))
    exec(FILES["train.py"], {})

    assert rewards == [1.0, 2 / 3]
