import copy
import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest

from multi_lcb.judge.engine import open_executor
from multi_lcb.judge.settings import JudgeSettings, Limits

DEFAULT_LIMITS = Limits()
MODES = {"warm": {}, "cold": {"cold": True}, "podman": {"sandbox": "podman"}}
# An image is a copy of its toolchain, up to gigabytes each.
PODMAN_LANGUAGES = os.environ.get("MULTI_LCB_TEST_PODMAN", "python")


@dataclass
class Limited:
    """A job under limits of its own. An executor for each set of limits would repeat slow self-tests."""

    job: object
    limits: Limits

    def run(self, session):
        limited = copy.copy(session)
        limited.settings = replace(session.settings, limits=self.limits)
        return self.job.run(limited)

    def failed(self, cause):
        return self.job.failed(cause)


@pytest.fixture(scope="module")
def executor_for():
    """Opens an executor for a language and a mode once, so that its compilers stay warm."""
    opened = {}
    with ExitStack() as stack:

        def executor(language, mode="warm", limits=DEFAULT_LIMITS):
            if mode == "podman" and not shutil.which("podman"):
                pytest.skip("podman is not installed")
            if mode == "podman" and PODMAN_LANGUAGES != "all" and language not in PODMAN_LANGUAGES.split(","):
                pytest.skip("set MULTI_LCB_TEST_PODMAN=all to build and test every language's image")
            if (language, mode) not in opened:
                settings = JudgeSettings(cache=False, workers=1, **MODES[mode])
                opened[language, mode] = stack.enter_context(open_executor(settings, [language]))
            return SimpleNamespace(submit=lambda job: opened[language, mode].submit(Limited(job, limits)))

        yield executor


@pytest.fixture(params=MODES)
def mode(request):
    return request.param
