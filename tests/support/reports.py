"""Results for the report's tests, and the command that reads them."""

import json
import random
import re

from markdown_it import MarkdownIt
from typer.testing import CliRunner

from multi_lcb.cli.report import app
from multi_lcb.evaluate.report.text import percent
from multi_lcb.model.verdicts import Failure, Judgement, Verdict
from tests.support.runner import write_lines

TWELVE = "python cpp csharp java rust go typescript javascript ruby php kotlin scala".split()  # noqa: SIM905


def result(question_id="a", language="python", sample=0, verdict="accepted", **changes):
    passed = verdict == "accepted"
    failure = (
        Failure(3, False, "2\n5 7\n", "12 0\n", "12 1\n", "0" * 64) if verdict == "wrong_answer" else None
    )
    return {
        "question_id": question_id,
        "language": language,
        "sample": sample,
        **Judgement(Verdict(verdict), passed, passed, failure=failure).to_row(),
        "gradable": True,
        "contest_date": "2025-01-15T00:00:00",
        "platform": "atcoder",
        "difficulty": "easy",
        "release": "v6",
        "code": "print(12, 1)\n",
    } | changes


def outcomes(pattern, language="python", **changes):
    """One task a character: `+` passes and `-` fails."""
    return [
        result(f"t{number}", language, verdict="accepted" if mark == "+" else "wrong_answer", **changes)
        for number, mark in enumerate(pattern)
        if mark != " "
    ]


def strict_results():
    """Two pass all, one fails a generated test, one a hidden test, and one is not gradable."""
    failure = vars(Failure(12, False, "8 8\n", "1\n", "2\n", "0" * 64))
    return [
        *outcomes("++", passed_strict=True),
        result(
            "t2",
            passed_strict=False,
            detail_strict="generated test 12 is a wrong_answer",
            failure_strict=failure,
        ),
        result("t3", verdict="wrong_answer", passed_strict=False),
        result("t4", passed=False, passed_strict=False, gradable=False),
    ]


def varied_results(seed, tasks=range(40), languages=TWELVE[:3], samples=3):
    """Ungradable tasks, errors, scores that disagree and times of day, all at once."""
    chance = random.Random(seed)
    verdicts = ["accepted"] * 14 + ["wrong_answer"] * 8 + ["compile_error", "time_limit", "harness_error"]
    rows = []
    for task in tasks:
        facts = {
            "contest_date": f"2025-{task % 6 + 1:02}-{task % 27 + 1:02}T{task % 24:02}:30:00",
            "difficulty": ("easy", "medium", "hard", "hard")[task % 4],
            "platform": ("leetcode", "atcoder")[task % 5 % 2],
            "gradable": task % 11 != 0,
        }
        for language in languages:
            for sample in range(samples):
                row = result(f"t{task}", language, sample, chance.choice(verdicts), **facts)
                rows.append(row | {"passed_paper": row["passed"] and chance.random() < 0.9})
    return rows


def write_run(folder, rows, model=None, build="1" * 64, **facts):
    write_lines(folder / "results.jsonl", rows)
    dataset = {"location": "multi-lcb", "content_sha256": build}
    record = {"format_version": 1, "model": model or folder.name, "dataset": dataset, **facts}
    (folder / "run.json").write_text(json.dumps(record))
    return folder


def report(*arguments):
    """An InputError is raised, not printed."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, env={"COLUMNS": "80"})


def report_rows(*arguments):
    return json.loads(report(*arguments, "--format", "json").stdout)


def pick(rows, language="python", score="corrected", k=1, by=None, **others):
    wanted = {"language": language, "score": score, "k": k, "by": by, **others}
    (row,) = [row for row in rows if all(row.get(key) == value for key, value in wanted.items())]
    return row


def notes_of(*arguments):
    """What the table's reader sees, with its lines joined."""
    return " ".join(report(*arguments).stdout.split())


def board_line(task_id="a", value=0.5, **changes):
    facts = {"date": "2025-01-15T06:30:00", "platform": "atcoder", "difficulty": "easy"}
    return {"task_id": task_id, "pass": value, **facts} | changes


def shown(row):
    """A row of JSON as the page words it, with the fewest tasks of any of its languages."""
    signed = row.get("by") in ("gap", "run", "cause") or row.get("group") == "change"
    value, low, high = (percent(row[name] / 100, signed) for name in ("value", "low", "high"))
    return f"{value} [{low}, {high}] on {row.get('fewest_tasks', row['tasks']):,}"


def markdown_tables(*arguments):
    """By title, each table's cells by line and by column, as a Markdown parser renders them."""
    html = MarkdownIt("commonmark").enable("table").render(report(*arguments, "--format", "markdown").stdout)
    tables = {}
    for title, table in re.findall(
        r"<h3>([^\n]*)</h3>\n(?:<p>[^\n]*</p>\n)?<table>(.*?)</table>", html, re.DOTALL
    ):
        headings, *rows = (re.findall(r"<t[hd][^>]*>(.*)</t[hd]>", row) for row in table.split("</tr>")[:-1])
        tables[title] = {row[0]: dict(zip(headings, row, strict=True)) for row in rows}
    return tables
