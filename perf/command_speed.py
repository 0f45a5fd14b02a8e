"""A whole `multi-lcb judge` command against another command that judges the same programs.

python -m perf.command_speed FILE --dataset FOLDER --against 'COMMAND' [--rounds 3]

The two take turns, after one round that is not counted. Ours has two workers and no verdict cache.
It also prints how long the machine's cores worked and stood idle, which means something on a quiet machine.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated, NamedTuple

import psutil
import typer


class Seconds(NamedTuple):
    wall: float
    busy: float
    idle: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s (cores busy for {self.busy:.1f} s, idle for {self.idle:.1f} s)"


def seconds_of(command: list[str]) -> Seconds:
    # A process's own count of its children's time misses those that ended with a container.
    started, before = time.perf_counter(), psutil.cpu_times()
    subprocess.run(command, check=True, capture_output=True)
    wall, after = time.perf_counter() - started, psutil.cpu_times()
    idle = after.idle - before.idle
    return Seconds(wall, sum(after) - sum(before) - idle, idle)


def median_of(rounds: tuple[Seconds, ...]) -> Seconds:
    return Seconds(*map(statistics.median, zip(*rounds, strict=True)))


def main(
    file: Path,
    dataset: Annotated[Path, typer.Option()],
    against: Annotated[str, typer.Option()],
    rounds: int = 3,
) -> None:
    # An installed package has byte code. A checkout gets it in the first round.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    judge = [sys.executable, "-m", "multi_lcb", "judge", str(file), "--dataset", str(dataset)]
    times = []
    for _ in range(1 + rounds):
        with tempfile.TemporaryDirectory() as folder:
            ours = seconds_of([*judge, "--workers", "2", "--no-cache", "--out", f"{folder}/run"])
        times.append((ours, seconds_of(shlex.split(against))))
    ours, theirs = map(median_of, zip(*times[1:], strict=True))
    print(f"multi-lcb judge {ours}, the other command {theirs}, ratio {theirs.wall / ours.wall:.2f}")


if __name__ == "__main__":
    typer.run(main)
