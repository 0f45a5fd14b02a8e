"""A bounded load on a server that it starts on loopback, with hostile programs among the right ones.

python -m perf.server_load [--requests 20000] [--at-once 256] [--minutes 20]

The exit status is 1 unless every answer is right or a retry status, and memory and descriptors stay level.
"""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import aiohttp
import psutil
import typer

from multi_lcb.support.records import JsonObject
from tests.support.serving import TOKEN, Server, serving

RETRY_STATUS = {"/run_code": 504, "/judge": 503}
SECONDS, MEMORY_MB = 1, 128
# What a program does, and the verdict that it must get. The last ones are rare, since each takes long.
USUAL = [("print(int(input()) + {n})", "accepted")] * 18 + [
    ("print(int(input()) - {n} - 1)", "wrong_answer"),
    ("raise SystemExit({n} % 99 + 1)", "runtime_error"),
]
HOSTILE = [
    ("while {n} + 1: pass", "time_limit"),
    ("import time; time.sleep({n} + 99)", "time_limit"),
    ("import os\nwhile {n} + 1: os.write(1, b'x' * (1 << 22))", "output_limit"),
    ("held = []\nwhile {n} + 1: held.append(b'x' * (1 << 24))", "memory_limit"),
    ("import os, time\nfor _ in range(300 + {n} % 2): os.fork() or time.sleep(99)\ntime.sleep(99)", None),
]
"""With None, any failure is right: the program passes several limits at about the same time."""
REQUESTS_A_PROGRAM = 15
LEVEL = 1.25
"""The last third's peak may be this many times the middle third's."""


@dataclass
class Findings:
    answers: Counter[str] = field(default_factory=Counter)
    wrong: list[str] = field(default_factory=list)
    memory_mb: list[float] = field(default_factory=list)
    descriptors: list[int] = field(default_factory=list)

    def peaks(self) -> dict[str, list[float]]:
        """Return the server's highest memory and count of descriptors in each third of the requests."""
        third = len(self.memory_mb) // 3
        series = {"memory in MB": self.memory_mb, "descriptors": self.descriptors}
        return {
            name: [max(each[n * third : (n + 1) * third]) for n in range(3)] for name, each in series.items()
        }


def request_of(number: int, hostile_every: int) -> tuple[str, JsonObject, Callable[[JsonObject], bool]]:
    """Return a request's path and body, and what tells whether its answer is right."""
    program = number // REQUESTS_A_PROGRAM
    code, verdict = random.Random(program).choice(USUAL)
    if number % hostile_every == 0:
        code, verdict = HOSTILE[number // hostile_every % len(HOSTILE)]
    fields, expected = {"language": "python", "code": code.format(n=program)}, str(number + program)

    def judged_right(answer: JsonObject) -> bool:
        found = answer["judgements"][0]["verdict"]
        return found == verdict if verdict else found in ("runtime_error", "memory_limit", "time_limit")

    def ran_right(answer: JsonObject) -> bool:
        ran = answer["run_result"]
        if verdict in ("accepted", "wrong_answer"):
            return answer["status"] == "Success" and (ran["stdout"].strip() == expected) == (
                verdict == "accepted"
            )
        timed_out = ran and ran["status"] == "TimeLimitExceeded"
        return answer["status"] == "Failed" and (verdict is None or timed_out == (verdict == "time_limit"))

    if random.Random(number).random() < 0.25:
        tests = [{"input": str(number), "output": expected}]
        row = fields | {"tests": tests, "limits": {"cpu_seconds": SECONDS, "memory_mb": MEMORY_MB}}
        return "/judge", {"rows": [row]}, judged_right
    limits = {"run_timeout": SECONDS, "memory_limit_MB": MEMORY_MB}
    return "/run_code", fields | limits | {"stdin": str(number)}, ran_right


async def send_load(
    server: Server, requests: int, at_once: int, hostile_every: int, seconds: float
) -> Findings:
    findings, numbers, process = Findings(), iter(range(requests)), psutil.Process(server.process.pid)

    async def send_some(session: aiohttp.ClientSession) -> None:
        for number in numbers:
            path, body, is_right = request_of(number, hostile_every)
            async with session.post(path, json=body) as answer:
                status, content = answer.status, await answer.json()
            findings.answers[f"{path} {status}"] += 1
            if status == RETRY_STATUS[path]:
                await asyncio.sleep(float(answer.headers["Retry-After"]))
            elif status != 200 or not is_right(content):
                findings.wrong.append(f"{body}: {status} {str(content)[:500]}")
            if number % 20 == 0:
                findings.memory_mb.append(process.memory_info().rss / (1 << 20))
                findings.descriptors.append(process.num_fds())

    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with (
        asyncio.timeout(seconds),
        aiohttp.ClientSession(server.address, headers=headers, connector=connector) as session,
    ):
        await asyncio.gather(*(send_some(session) for _ in range(at_once)))
    return findings


def main(requests: int = 20_000, at_once: int = 256, minutes: float = 20, max_queue: int = 4096) -> None:
    with serving("--languages", "python", "--workers", 2, "--no-cache", "--max-queue", max_queue) as server:
        findings = asyncio.run(send_load(server, requests, at_once, hostile_every=199, seconds=60 * minutes))
        print(*findings.wrong[:10], server.logged(), sep="\n")
    print(f"{len(findings.wrong)} wrong answers among {dict(findings.answers)}")
    level = True
    for name, (first, middle, last) in findings.peaks().items():
        print(f"Highest {name} in each third: {first:.0f}, {middle:.0f}, {last:.0f}")
        level &= last <= LEVEL * middle
    raise typer.Exit(0 if level and not findings.wrong else 1)


if __name__ == "__main__":
    typer.run(main)
