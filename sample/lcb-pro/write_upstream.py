"""Writes problems.yaml in LiveCodeBench-Pro's layout, under upstream/ or the folder that is given."""

import sys
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

HERE = Path(__file__).parent


def row(problem):
    examples = [f"\nExample\n\nInput\n{given}\nOutput\n{answer}" for given, answer in problem["tests"][:1]]
    return {
        "problem_id": problem["problem_id"],
        "problem_title": problem["problem_title"],
        "difficulty": problem["difficulty"],
        "platform": "sample",
        "problem_statement": "".join([problem["statement"], *examples]),
        "link": "",
    }


def package(problem):
    config = problem["config"] | {"subtasks": [{"score": 100, "n_cases": len(problem["tests"])}]}
    files = {}
    if "checker" in problem:
        config["checker"] = "checker.cpp"
        files["checker.cpp"] = (HERE / "checkers" / problem["checker"]).read_text()
    for number, (given, answer) in enumerate(problem["tests"], 1):
        files |= {f"testdata/{number}.in": given, f"testdata/{number}.ans": answer}
    return {"config.yaml": yaml.safe_dump(config), **files}


def write(out):
    problems = yaml.safe_load((HERE / "problems.yaml").read_bytes())
    for folder in ("data", "testcases"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    for split in {split for problem in problems for split in problem["splits"]}:
        rows = [row(problem) for problem in problems if split in problem["splits"]]
        pq.write_table(pa.Table.from_pylist(rows), out / "data" / f"{split}-00000-of-00001.parquet")
    for problem in problems:
        with zipfile.ZipFile(out / "testcases" / f"{problem['problem_id']}.zip", "w") as archive:
            for name, text in package(problem).items():
                archive.writestr(zipfile.ZipInfo(name), text)  # undated, so the bytes are always the same


if __name__ == "__main__":
    write(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "upstream")
