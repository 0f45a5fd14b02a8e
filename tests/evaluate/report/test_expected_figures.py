"""The command and the page work out their figures apart. Both are held to expected_figures.json."""

import json
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.support.pages import cells, models_in, on_fewest
from tests.support.reports import report_rows, result, shown, write_run

EXPECTED = json.loads(Path(__file__).with_name("expected_figures.json").read_text())
VERDICTS = {
    "+": "accepted",
    "w": "wrong_answer",
    "c": "compile_error",
    "r": "runtime_error",
    "t": "time_limit",
    "n": "no_code",
}
CUTOFF = "2025-02-28"

every_case = pytest.mark.parametrize(
    "case", EXPECTED["cases"], ids=lambda case: " ".join(case["view"]) or "all"
)


@pytest.fixture
def runs(tmp_path):
    def rows(languages):
        for language, words in languages.items():
            for task, marks in zip(EXPECTED["tasks"], words.split(), strict=True):
                name, day, platform, difficulty = task.split()
                facts = {"contest_date": day, "platform": platform, "difficulty": difficulty}
                for sample, mark in enumerate(marks.strip(".")):
                    yield result(name, language, sample, VERDICTS[mark], **facts)

    return [write_run(tmp_path / model, rows(languages)) for model, languages in EXPECTED["runs"].items()]


@every_case
def test_the_command(runs, case):
    view = dict(case["view"])
    options = [] if view.pop("common", False) else ["--own-tasks"]
    for name, value in view.items():
        options += [f"--{name}", value if isinstance(value, str) else ",".join(value)]
    every_row = report_rows(*runs, *options, "--cutoff", CUTOFF, "--by", "gap,run,difficulty,cause,flip")

    figures, flips, apart = defaultdict(dict), [], {}
    for row in (row for row in every_row if row["score"] == "corrected"):
        if "by" not in row:
            figures[f"scores of {row['model']}"][row["language"]] = shown(row)
            apart |= {row["model"]: row["apart"]} if "apart" in row else {}
        elif (row["model"], row["by"]) == ("b", "flip"):
            flips.append(f"{row['language']} {row['question_id']}")
        elif row["model"] == "b":
            figures[row["by"] if row["by"] in ("gap", "run") else row["group"]][row["language"]] = shown(row)

    assert (figures, apart, sorted(flips)) == (case["figures"], case["apart"], case["flips"])


@pytest.mark.slow
@every_case
def test_the_page(open_page, runs, case):
    common = json.dumps(case["view"].get("common", False))
    view = urlencode(case["view"] | {"model": "b", "rival": "a", "common": common}, doseq=True)
    page = open_page(*runs, "--k", "1,2", "--cutoff", CUTOFF, view=view)

    figures = defaultdict(dict)
    for (model, language), figure in cells(page, "board").items():
        if language != "gap":
            figures[f"scores of {model}"][language] = on_fewest(figure)
    for table in ("detail", "difference", "groups", "cutoff-figures .picked", "causes"):
        for (language, name), figure in cells(page, table).items():
            if name not in ("corrected", "paper", "picked", "rival"):
                figures[name][language] = on_fewest(figure)
    apart = {model: why for why in ("other tasks", "other languages") for model in models_in(page, why)}
    flips = []
    for entry in page.locator("#flips details").all():
        entry.locator("summary").click()
        entry.locator("li").first.wait_for()
        language = entry.locator("summary span").first.inner_text().lower()
        flips += [f"{language} {task}" for task in entry.locator("li b").all_text_contents()]

    assert (figures, apart, sorted(flips)) == (case["figures"], case["apart"], case["flips"])
