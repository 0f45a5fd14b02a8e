"""Build made-up problem rows at two sizes, and compare the time and the memory that the builds take.

python perf/own_rows.py FOLDER [--rows 1000 --rows 10000] [--no-solutions] [--languages python]

Each row has a statement of about 400 characters, three tests and a Python solution. No verdict is cached.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import typer

STATEMENT = (
    "Shop number {number} sells {goods}. A customer puts some of them in a basket, and each has a price in "
    "cents. The shop adds a fee of {number} cents to every bill. How much does the customer pay?\n\n"
    "Input\n\nOne line holds the prices, which are at most 100 integers from 1 to 1000000.\n\n"
    "Output\n\nPrint the sum of the prices and the fee, as one integer on a line of its own.\n"
)
GOODS = ["apples", "books", "candles", "drums", "envelopes"]


def make_row(number, with_solution):
    rng = random.Random(number)
    baskets = [[rng.randint(1, 10**6) for _ in range(size)] for size in (2, 5, 20)]
    tests = [
        {"input": " ".join(map(str, prices)), "output": str(sum(prices) + number), "public": len(prices) == 2}
        for prices in baskets
    ]
    solution = {"language": "python", "code": f"print(sum(map(int, input().split())) + {number})\n"}
    return {
        "question_id": f"shop-{number}",
        "statement": STATEMENT.format(number=number, goods=rng.choice(GOODS)),
        "tests": tests,
        "solutions": [solution] if with_solution else [],
    }


def measure_build(source, out, options):
    """Return the seconds, the CPU seconds, and the peak memory in MB of the largest process."""
    build = ["build", "--benchmark", "own", "--source", source, "--out", out, "--no-cache", *options]
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "multi_lcb", *build], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the build failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(
    folder: Path,
    rows: list[int] = typer.Option([1000, 10_000]),  # noqa: B008
    solutions: bool = True,
    languages: str = "default",
    workers: int = 2,
):
    print("| Rows | Seconds | CPU seconds | Largest process, MB |")
    print("|---" * 4 + "|")
    options, first = ["--languages", languages, "--workers", str(workers)], None
    for count in rows:
        scratch = folder / f"own-rows-{count}"
        scratch.mkdir(parents=True)
        try:
            with (scratch / "rows.jsonl").open("w") as file:
                file.writelines(json.dumps(make_row(number, solutions)) + "\n" for number in range(count))
            figures = measure_build(scratch / "rows.jsonl", scratch / "multi-lcb", options)
        finally:
            shutil.rmtree(scratch)
        first = first or figures
        cells = [
            f"{figure:.1f} ({figure / base:.2f} times)" for figure, base in zip(figures, first, strict=True)
        ]
        print(f"| {count:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
