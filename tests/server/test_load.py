"""A short version of perf/server_load.py, on a server whose queue is too short for it."""

import asyncio

import psutil

from perf.server_load import send_load
from tests.support.commands import wait_until


def test_every_answer_is_right_or_a_retry_status_and_nothing_is_left_open(server):
    process = psutil.Process(server.process.pid)

    findings = asyncio.run(send_load(server, requests=300, at_once=12, hostile_every=61, seconds=600))

    assert findings.wrong == []
    assert {"/run_code 200", "/run_code 504", "/judge 200"} <= set(findings.answers)
    assert server.metric("multi_lcb_queue_length") == server.metric("multi_lcb_running") == 0
    wait_until(lambda: process.num_fds() < 30)  # with its idle containers
