"""The table of models by languages, and figures that say which tasks they are on."""

import re
import shutil
import subprocess

import pytest

from tests.support.boards import REAL, WHOLE_BOARD, needs_whole_board, write_model
from tests.support.reports import (
    markdown_tables,
    notes_of,
    outcomes,
    pick,
    report,
    report_rows,
    result,
    varied_results,
    write_run,
)
from tests.support.runner import read_lines
from tests.support.shared import needs_real_data

MARKUP = r"[a]* b_c _d_ | <i>e</i> & 5% #1 $x^2$ {~} \input `f` --g"


@pytest.fixture
def four(tmp_path):
    scores = {"a": (0.5, 0.5), "b": (0.8, 0.1), "c": (0.5, 0.5), "python-only": (1,)}
    for name, values in scores.items():
        by_language = dict(zip(["python", "go"], values, strict=False))
        write_model(tmp_path / name, lambda language, _, of=by_language: of[language], range(10), by_language)
    return tmp_path


def test_markdown_marks_the_best_on_the_same_tasks_and_sets_other_languages_apart(four):
    (table,) = markdown_tables(four).values()
    assert [
        [row[name] for name in ("model", "tasks", "Python", "Go", "Average", "gap to Python")]
        for row in table.values()
    ] == [
        ["a", "10", "50.0", "<strong>50.0</strong>", "<strong>50.0</strong>", "0.0"],
        ["c", "10", "50.0", "<strong>50.0</strong>", "<strong>50.0</strong>", "0.0"],
        ["b", "10", "80.0", "10.0", "45.0", "-70.0"],
        ["<em>Not ranked: other languages</em>", "", "", "", "", ""],
        ["python-only", "10", "<strong>100.0</strong>", "", "", ""],
    ]
    assert {row["model"]: row.get("apart") for row in report_rows(four)} == {
        "a": None,
        "b": None,
        "c": None,
        "python-only": "other languages",
    }


def test_the_terminal_and_latex_have_the_same_table(four):
    assert re.search(
        r"b 10 80\.0 10\.0 45\.0 .*Not ranked: other languages python-only 10 100\.0\* \[", notes_of(four)
    )
    latex = report(four, "--format", "latex").stdout
    assert re.search(r"^b & 10 & 80\.0 & 10\.0 & 45\.0 & .* & \$-\$70\.0 \\\\$", latex, re.MULTILINE)
    assert r"python-only & 10 & \textbf{100.0} & " in latex


@pytest.mark.parametrize("form", ["table", "markdown", "latex"])
def test_the_dates_and_the_unranked_models_are_said_above_the_table(board, form):
    text = notes_of(*(board / name for name in ("steady", "holed", "late", "python-only")), "--format", form)
    lead = (
        "The ranked models' tasks date from 2024-02-01 to 2025-05-19. "
        "Not ranked (other tasks): late (12 tasks). Not ranked (other languages): python-only."
    )
    assert text.index(lead) < text.index(
        "47-48 of 48".replace("-", "--" if form == "latex" else "-"), text.index("in common")
    )


def test_a_quick_run_is_not_ranked_however_it_scores(tmp_path):
    runs = (
        write_run(tmp_path / "quick", outcomes("++", max_tests=1)),
        write_run(tmp_path / "full", outcomes("+-")),
    )
    table = markdown_tables(*runs)["corrected pass@1, all dates"]
    assert list(table) == ["full", "<em>Not ranked: partial or unfinished</em>", "quick (partial)"]


def test_the_cut_to_common_tasks_is_plain_and_own_figures_follow(board):
    models = board / "steady", board / "holed"
    common, own = markdown_tables(*models).items()
    assert common[0].endswith("on the tasks that the models have in common")
    assert (common[1]["steady"]["tasks"], common[1]["steady"]["Kotlin (47)"]) == (
        "47-48 of 48",
        "<strong>51.1</strong>",
    )
    assert own[0].endswith("on each model's own tasks")
    assert (own[1]["steady"]["Kotlin"], own[1]["holed"]["Kotlin"]) == ("50.0", "50.0 (47)")
    assert "<em>Not ranked: other tasks</em>" in own[1]
    assert "Kotlin 47 of 48 51.1 [" in notes_of(*models)
    assert "tasks 16 16 15-16 of 16" in notes_of(*models, "--by", "difficulty")
    assert len(markdown_tables(*models, "--own-tasks")) == 1


def test_json_says_what_the_cut_changed(board):
    rows = report_rows(board / "steady", board / "holed")
    kotlin, average, go = (pick(rows, name, "paper", model="steady") for name in ("kotlin", "average", "go"))
    assert (kotlin["tasks"], kotlin["own_tasks"], kotlin["own_value"]) == (47, 48, 50)
    assert (average["fewest_tasks"], average["tasks"]) == (47, 48)
    assert not {"fewest_tasks", "own_tasks", "own_value"} & go.keys()


def test_a_wider_window_never_shows_fewer_tasks_without_saying_of_how_many(board):
    def tasks(end):
        return [
            table["steady"]["tasks"]
            for table in markdown_tables(board / "steady", board / "late", "--to", end).values()
            if "steady" in table
        ]

    assert (tasks("2025-01-31"), tasks("2025-02-01")) == (["36"], ["1 of 37", "37"])


def test_a_later_model_does_not_take_away_the_tasks_before_a_cutoff(board):
    arguments = board / "steady", board / "late", "--cutoff", "2024-12-31"
    rows = [row for row in report_rows(*arguments) if (row["language"], row.get("by")) == ("go", "cutoff")]
    assert [(row["model"], row["group"], row["tasks"]) for row in rows] == [
        ("steady", "before", 33),
        ("steady", "after", 15),
        ("late", "after", 12),
        ("steady", "change", 48),
    ]
    assert "late: no scored task is dated on or before 2024-12-31" in notes_of(*arguments)
    assert "steady: the change is on its own tasks" in notes_of(*arguments)


def test_names_stay_text_in_markdown(tmp_path):
    table = markdown_tables(write_run(tmp_path, outcomes("+"), model=MARKUP + "\n# h"))[
        "paper pass@1, all dates"
    ]
    assert list(table) == [MARKUP.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + r"\n# h"]


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="no pdflatex and pdftotext"
)
def test_the_latex_compiles_and_names_stay_text(tmp_path):
    names = [MARKUP, "*b", '(c) "d"']
    runs = [
        write_run(tmp_path / str(n), varied_results(n, range(n, 9)), model=name)
        for n, name in enumerate(names)
    ]
    report(*runs, "--by", "all", "--k", "1,2", "--cutoff", "2025-03", "--out", tmp_path / "tables.tex")
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    (tmp_path / "paper.tex").write_text(preamble + r"\begin{document}\input{tables}\end{document}")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout[-2000:]
    text = subprocess.run(
        ["pdftotext", "paper.pdf", "-"], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert all(part in text for part in ("[a]*", "| <i>e</i> & 5% #1 $x", r"\input", "--g", "*b", '(c) "d"'))


@needs_real_data
def test_a_real_average_beside_a_short_python_run_says_what_it_covers(tmp_path):
    lines = read_lines(REAL / "DeepSeek-R1-0528" / "python.jsonl")[:10]
    run = write_run(tmp_path / "mine", [result(line["task_id"], contest_date=line["date"]) for line in lines])
    *_, common, own = (
        table.get("DeepSeek-R1-0528") for table in markdown_tables(run, REAL / "DeepSeek-R1-0528").values()
    )
    assert (common["tasks"], own["tasks"], own["Average"]) == ("10-131 of 131", "131", "63.1")


@pytest.mark.slow
@needs_whole_board
def test_the_real_board_shows_the_published_row():
    common, own = (
        table["DeepSeek-R1-0528"] for table in markdown_tables(WHOLE_BOARD, "--from", "2025-02-01").values()
    )
    assert (common["tasks"], common["Kotlin (128)"]) == ("128-131 of 131", "67.5")
    assert (own["tasks"], own["Kotlin"], own["Average"]) == ("131", "66.0", "63.1")
