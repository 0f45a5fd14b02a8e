"""Runs real programs from tests."""

import subprocess
import time

import pytest


def run(*command, **options):
    """The program's stdout. If it fails, so does the test, showing all that it printed."""
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def git(folder, *words):
    settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    return run("git", "-C", folder, *(word for each in settings for word in ("-c", each)), *words)


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("the condition never held")
