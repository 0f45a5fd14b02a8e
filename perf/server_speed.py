"""The server's throughput as ratios, each from one run in which the load shares the server's cores.

python -m perf.server_speed run-code [--language python|cpp]
python -m perf.server_speed judge [--language python|cpp]

`run-code` sends one request for each of a program's 15 tests, 64 at once, as verl does. Its baseline is
the least that a service with no sandbox does for a request: `g++` if needed, and a new process.
`judge` sends whole rows, against `Judge` in this process. Rounds alternate, and no program comes twice.
"""

import asyncio
import itertools
import statistics
import subprocess
import tempfile
import time
import venv
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import aiohttp
import psutil
import typer

from multi_lcb import Judge, JudgeSettings
from multi_lcb.support.records import JsonObject
from tests.support.serving import TOKEN, Server, serving

WORKERS, TESTS, AT_ONCE = 2, 15, 64
SOURCES = {
    "python": "a, b = map(int, input().split())\nprint(a + b + {number})\n",
    "cpp": "#include <bits/stdc++.h>\n"
    "int main() {{ long a, b; std::cin >> a >> b; std::cout << a + b + {number}; }}\n",
}
PROGRAMS_A_ROUND = {"python": 60, "cpp": 20}
BASELINE_TESTS_A_ROUND = {"python": 450, "cpp": 8}

app = typer.Typer(add_completion=False)
_numbers = itertools.count()


def new_rows(language: str, count: int) -> list[JsonObject]:
    return [
        {
            "language": language,
            "code": SOURCES[language].format(number=number),
            "tests": [{"input": f"{n} 7\n", "output": str(n + 7 + number)} for n in range(TESTS)],
        }
        for number in itertools.islice(_numbers, count)
    ]


def one_for_each_test(rows: Sequence[JsonObject]) -> list[tuple[JsonObject, str]]:
    """Return the requests that verl makes for these rows, each with its right output."""
    return [
        (
            {
                "code": row["code"],
                "language": row["language"],
                "stdin": test["input"],
                "memory_limit_MB": 1024,
            },
            test["output"],
        )
        for row in rows
        for test in row["tests"]
    ]


def post_all(server: Server, path: str, bodies: Sequence[JsonObject]) -> list[JsonObject]:
    async def post(session: aiohttp.ClientSession, window: asyncio.Semaphore, body: JsonObject) -> JsonObject:
        async with window, session.post(path, json=body, raise_for_status=True) as answer:
            return await answer.json()

    async def send() -> list[JsonObject]:
        headers, window = {"Authorization": f"Bearer {TOKEN}"}, asyncio.Semaphore(AT_ONCE)
        # verl opens a connection for each request.
        connector = aiohttp.TCPConnector(force_close=True)
        async with aiohttp.ClientSession(server.address, headers=headers, connector=connector) as session:
            return await asyncio.gather(*(post(session, window, body) for body in bodies))

    return asyncio.run(send())


def plain_process(python: Path, request: JsonObject) -> str:
    with tempfile.TemporaryDirectory() as folder:
        if request["language"] == "cpp":
            Path(folder, "main.cpp").write_text(request["code"])
            subprocess.run(["g++", "-std=c++17", "main.cpp", "-o", "main"], cwd=folder, check=True)
            command = [f"{folder}/main"]
        else:
            Path(folder, "main.py").write_text(request["code"])
            command = [str(python), "main.py"]
        return subprocess.check_output(command, input=request["stdin"], cwd=folder, text=True)


def cpu_seconds() -> float:
    """Return the CPU time of this process and of all below it, living or ended."""
    us = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (us, *us.children(recursive=True)))


def compare(rounds: int, ways: dict[str, Callable[[], int]]) -> None:
    """Print each way's median throughput, and its ratio to the last one's. A way counts its tests."""
    found: dict[str, list[tuple[float, float]]] = {name: [] for name in ways}
    for _ in range(rounds):
        for name, way in ways.items():
            cpu, started = cpu_seconds(), time.perf_counter()
            tests = way()
            found[name].append((tests / (time.perf_counter() - started), tests / (cpu_seconds() - cpu)))
    medians = {name: list(map(statistics.median, zip(*rates, strict=True))) for name, rates in found.items()}
    *_, (base_rate, base_cpu_rate) = medians.values()
    for name, (rate, cpu_rate) in medians.items():
        print(
            f"{name:<18}{rate:8.1f} tests/s, ratio {rate / base_rate:6.2f}"
            f"{1000 / cpu_rate:10.2f} ms of CPU a test, ratio {cpu_rate / base_cpu_rate:6.2f}"
        )


@app.command()
def run_code(language: str = "python", rounds: int = 3) -> None:
    def served(programs: int = PROGRAMS_A_ROUND[language]) -> int:
        requests, outputs = zip(*one_for_each_test(new_rows(language, programs)), strict=True)
        answers = post_all(server, "/run_code", requests)
        assert tuple(answer["run_result"]["stdout"].strip() for answer in answers) == outputs
        return len(outputs)

    def baseline() -> int:
        work = one_for_each_test(new_rows(language, PROGRAMS_A_ROUND[language]))
        requests, outputs = zip(*work[: BASELINE_TESTS_A_ROUND[language]], strict=True)
        with ThreadPoolExecutor(WORKERS) as threads:
            assert (
                tuple(map(str.strip, threads.map(partial(plain_process, Path(bare, "bin/python")), requests)))
                == outputs
            )
        return len(outputs)

    with (
        serving("--languages", language, "--workers", WORKERS) as server,
        tempfile.TemporaryDirectory() as bare,
    ):
        venv.create(bare, symlinks=True)  # installed packages can make Python several times slower to start
        served(WORKERS)
        compare(rounds, {"/run_code": served, "a plain process": baseline})


@app.command()
def judge(language: str = "python", rounds: int = 3) -> None:
    def by_http(rows_a_request: int) -> int:
        rows = new_rows(language, PROGRAMS_A_ROUND[language])
        bodies = [
            {"rows": rows[start : start + rows_a_request]} for start in range(0, len(rows), rows_a_request)
        ]
        answers = post_all(server, "/judge", bodies)
        assert all(each["passed"] for answer in answers for each in answer["judgements"])
        return TESTS * len(rows)

    def by(judge: Judge, programs: int = PROGRAMS_A_ROUND[language]) -> int:
        assert all(each.passed for each in judge(new_rows(language, programs)))
        return TESTS * programs

    with (
        serving("--languages", language, "--workers", WORKERS, "--no-cache") as server,
        Judge(settings=JudgeSettings(server=server.url)) as remote,
        Judge(settings=JudgeSettings(workers=WORKERS, cache=False)) as local,
    ):
        for each in (remote, local):
            by(each, 2 * WORKERS)
        ways = {
            "/judge, a batch": lambda: by_http(PROGRAMS_A_ROUND[language]),
            "/judge, each row": lambda: by_http(1),
            "Judge on a server": lambda: by(remote),
            "Judge": lambda: by(local),
        }
        compare(rounds, ways)


if __name__ == "__main__":
    app()
