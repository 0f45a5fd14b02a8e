import os
import shutil
from contextlib import ExitStack, nullcontext
from unittest import mock

import pytest

from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.worker import Worker
from tests.support.judging import Judging, skip_if_absent

MODES = {"warm": {}, "cold": {"cold": True}, "podman": {"sandbox": "podman"}}
# An image is a copy of its toolchain, up to gigabytes each.
PODMAN_LANGUAGES = os.environ.get("MULTI_LCB_TEST_PODMAN", "python")


@pytest.fixture(scope="session")
def judging_in():
    """Give one engine for each mode to all of a worker's tests, so that its compilers stay warm."""
    engines = {}
    with ExitStack() as stack:

        def judging(language, mode="warm", limits=None):
            skip_if_absent(language)
            if mode == "podman" and not shutil.which("podman"):
                pytest.skip("podman is not installed")
            if mode == "podman" and PODMAN_LANGUAGES != "all" and language not in PODMAN_LANGUAGES.split(","):
                pytest.skip("set MULTI_LCB_TEST_PODMAN=all to build and test every language's image")
            if mode not in engines:
                engines[mode] = stack.enter_context(
                    Engine(JudgeSettings(cache=False, workers=1, **MODES[mode]))
                )
            # A cold self-test takes Go or Kotlin ten seconds, and shows what any accepted program shows.
            with mock.patch.object(Worker, "_self_test") if mode == "cold" else nullcontext():
                engines[mode].prepare([language])
            return Judging(engines[mode], limits)

        yield judging


@pytest.fixture(params=MODES)
def mode(request):
    return request.param
