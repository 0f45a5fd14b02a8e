"""Writes problems.yaml as upstream's files, into upstream/ or the folder that is given."""

import json
import sys
from pathlib import Path

import yaml

from multi_lcb.benchmarks.lcb.starter_code import parse_signature
from multi_lcb.benchmarks.lcb.upstream import file_of, pack_hidden_tests

HERE = Path(__file__).parent


def function_parts(problem):
    starter_code = f"class Solution:\n    def {problem['function']}:\n        "
    signature = parse_signature(starter_code)
    content = problem["text"] + "\n \n"
    for number, (*arguments, result) in enumerate(problem["public"], 1):
        pairs = zip(signature.arguments, arguments, strict=True)
        given = ", ".join(f"{field.name} = {json.dumps(value)}" for field, value in pairs)
        content += f"Example {number}:\n\nInput: {given}\nOutput: {json.dumps(result)}\n\n"
    return {
        "question_content": content + " \nConstraints:\n\n" + "\n".join(problem["constraints"]),
        "platform": "leetcode",
        "starter_code": starter_code,
        "metadata": json.dumps({"func_name": signature.function}),
    }


def stdin_parts(problem):
    content = (
        problem["text"] + "\n\nConstraints\n\n" + "".join(f"- {line}\n" for line in problem["constraints"])
    )
    for number, (given, expected) in enumerate(problem["public"], 1):
        content += f"\nSample Input {number}\n\n{given}\nSample Output {number}\n\n{expected}"
    return {"question_content": content, "platform": "atcoder", "starter_code": "", "metadata": "{}"}


def upstream_test(problem, test):
    *given, expected = test
    if "function" not in problem:
        return {"input": given[0], "output": expected, "testtype": "stdin"}
    return {
        "input": "\n".join(map(json.dumps, given)),
        "output": json.dumps(expected),
        "testtype": "functional",
    }


def upstream_row(problem, release):
    return {
        "question_title": problem["title"],
        "question_id": problem["id"],
        "contest_id": f"sample-{release}",
        "contest_date": problem["date"],
        "difficulty": problem["difficulty"],
        **(function_parts(problem) if "function" in problem else stdin_parts(problem)),
        "public_test_cases": json.dumps([upstream_test(problem, test) for test in problem["public"]]),
        "private_test_cases": pack_hidden_tests(
            json.dumps([upstream_test(problem, test) for test in problem["hidden"]])
        ),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "upstream"
    for release, problems in yaml.safe_load((HERE / "problems.yaml").read_bytes()).items():
        rows = (json.dumps(upstream_row(problem, release)) + "\n" for problem in problems)
        (folder / file_of(release)).write_text("".join(rows))
