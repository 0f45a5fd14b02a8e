"""A whole `multi-lcb judge` command against another command that judges the same programs.

python -m perf.command_speed FILE --dataset FOLDER --against 'COMMAND' [--rounds 3]

The two take turns, after one round that is not counted. Ours has two workers and no verdict cache.
"""

import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer


def seconds_of(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main(
    file: Path,
    dataset: Annotated[Path, typer.Option()],
    against: Annotated[str, typer.Option()],
    rounds: int = 3,
) -> None:
    judge = [sys.executable, "-m", "multi_lcb", "judge", str(file), "--dataset", str(dataset)]
    times = []
    for _ in range(1 + rounds):
        with tempfile.TemporaryDirectory() as folder:
            ours = seconds_of([*judge, "--workers", "2", "--no-cache", "--out", f"{folder}/run"])
        times.append((ours, seconds_of(shlex.split(against))))
    ours, theirs = map(statistics.median, zip(*times[1:], strict=True))
    print(f"multi-lcb judge {ours:.1f} s, the other command {theirs:.1f} s, ratio {theirs / ours:.2f}")


if __name__ == "__main__":
    typer.run(main)
