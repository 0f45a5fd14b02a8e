"""The parts of the page that only a run fills, in both browsers. The figures follow from SAMPLES."""

import json

import pytest

from multi_lcb.evaluate.report.page import failures
from multi_lcb.model.verdicts import Failure
from tests.support.pages import cells
from tests.support.reports import report, result, write_run
from tests.support.runner import cli, results, write_lines

pytestmark = pytest.mark.every_browser

# Four tasks with five samples each, so one sample is five points of its language's pass@1.
SAMPLES = {
    "python": ["+++++", "++ssw", "+wwww", "wwwwx"],
    "go": ["+++cc", "+crrt", "mwwnx", "ccwwx"],
}
FAILS_STRICT = {
    "passed_strict": False,
    "detail_strict": "generated test 12 is a wrong_answer",
    "failure_strict": vars(Failure(12, False, "8 8\n", "16\n", "17\n", "0" * 64)),
}
LETTERS = {
    "+": {"verdict": "accepted", "completion_tokens": 100, "passed_strict": True},
    "s": {"verdict": "accepted", "completion_tokens": 100, **FAILS_STRICT},
    "w": {"verdict": "wrong_answer", "completion_tokens": 300},
    "c": {"verdict": "compile_error", "completion_tokens": 200},
    "x": {"verdict": "truncated", "completion_tokens": 8000, "code": "", "reply_end": "SECRET reply"},
    "n": {"verdict": "no_code", "code": "", "reply_end": "SECRET reply"},
    "r": {"verdict": "runtime_error", "detail": "SECRET stderr"},
    "t": {"verdict": "time_limit"},
    "m": {"verdict": "memory_limit"},
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    common = {"passed_strict": False, "code": "SECRET program"}
    rows = [
        result(f"t{task}", language, sample, **common | LETTERS[letter])
        for language, tasks in SAMPLES.items()
        for task, letters in enumerate(tasks)
        for sample, letter in enumerate(letters)
    ]
    return write_run(tmp_path_factory.mktemp("parts") / "m", rows)


def values(page, table, line):
    """Read one line's figures by column, without their intervals."""
    found = cells(page, table).items()
    return {column: figure.split()[0] for (name, column), figure in found if name == line}


def counts(page, table, language):
    """Read the cells of one language in a table of counts."""
    script = "cells => cells.map(cell => [cell.dataset.column, cell.textContent])"
    return dict(page.eval_on_selector_all(f"#{table} [data-language={language}] [data-column]", script))


def test_a_gap_is_split_into_its_causes(open_page, run):
    """Go loses 5, 2, 1, 4, 3 and 1 samples to the six causes. Python loses 0, 0, 0, 9, 1 and 0."""
    page = open_page(run)

    assert values(page, "causes", "go") == {
        "gap": "-30.0",
        "compile_error": "-25.0",
        "runtime_error": "-10.0",
        "time_limit": "-5.0",
        "wrong_answer": "+25.0",
        "no_program": "-10.0",
        "other": "-5.0",
    }
    # The bar spans 55 points of losses and 25 of gains. Each part is measured from its left end, in points.
    spans = page.eval_on_selector_all(
        "#causes [data-language=go] [data-cause]",
        """parts => parts.map(part => {
            const [box, bar] = [part, part.parentNode].map(each => each.getBoundingClientRect());
            return [box.left, box.right].map(x => Math.round(80 * (x - bar.left) / bar.width));
        })""",
    )
    assert spans == [[30, 55], [20, 30], [15, 20], [55, 80], [5, 15], [0, 5]]


def test_tokens_are_counted_where_a_reply_has_a_count(open_page, run):
    page = open_page(run)
    means = {"accepted": "100", "wrong_answer": "300", "truncated": "8,000"}

    assert counts(page, "tokens", "python") == {"replies": "20", "total": "11,700", "all": "585", **means}
    in_go = {"replies": "15", "total": "18,600", "all": "1,240", "compile_error": "200"}
    assert counts(page, "tokens", "go") == in_go | means


def test_pass_at_k_is_the_share_of_subsets_that_hold_a_pass(open_page, run):
    """Of the ten pairs of five samples, 4 hold one given sample, and 9 hold one of three."""
    page = open_page(run, "--k", "1,2,5")

    for k, (python, go, average, gap) in {
        "1": ("50.0", "20.0", "35.0", "-30.0"),
        "2": ("60.0", "32.5", "46.2", "-27.5"),
        "5": ("75.0", "50.0", "62.5", "-25.0"),
    }.items():
        page.select_option("[name=k]", k)
        assert values(page, "board", "m") == {"python": python, "go": go, "average": average, "gap": gap}
    assert page.inner_text("#causes") == "Only a gap in pass@1 can be split by cause."


def test_strict_takes_off_the_samples_that_fail_a_generated_test(open_page, run):
    page = open_page(run)
    assert values(page, "detail", "python") == {"corrected": "50.0", "paper": "50.0", "strict": "40.0"}
    assert counts(page, "verdicts", "python") == {
        "accepted": "10",
        "wrong_answer": "9",
        "truncated": "1",
        "fails_strict": "2",
    }

    page.select_option("[name=score]", "strict")
    assert values(page, "board", "m") == {"python": "40.0", "go": "20.0", "average": "30.0", "gap": "-20.0"}
    assert values(page, "causes", "go")["other"] == "+5.0"

    page.click("#verdicts [data-column=fails_strict] button")
    assert page.locator("#failures .task").all_text_contents() == ["t1", "t1"]


def test_a_public_page_has_every_figure_and_no_program_reply_or_test(open_page, run):
    def figures(page):
        tables = [cells(page, name) for name in ("board", "detail", "causes")]
        return tables, [
            counts(page, name, language) for name in ("verdicts", "tokens") for language in SAMPLES
        ]

    secrets = [
        "SECRET program",
        "SECRET reply",
        "SECRET stderr",
        *map(json.dumps, ["8 8\n", "12 0\n", "12 1\n"]),
    ]
    private, public = (report(run, "--format", "html", *more).stdout for more in ([], ["--public"]))
    assert [text for text in secrets if text not in private or text in public] == []

    with_failures = figures(open_page(run))
    page = open_page(run, "--public")
    page.reload()  # the address is the same as before

    assert figures(page) == with_failures
    assert counts(page, "verdicts", "go")["compile_error"] == "5"
    assert page.is_hidden("#failures-section")
    assert page.locator("#verdicts button").count() == 0


def test_the_cap_is_stated_and_leaves_some_of_every_kind_and_task(open_page, tmp_path):
    """The 600 programs of 19 kB are more than 10 MB. The one in Go is the only failure of its kind."""
    rows = [
        result(f"t{task}", sample=sample, verdict="wrong_answer", code=f"{task} {sample}".ljust(19_000, "x"))
        for task in range(20)
        for sample in range(30)
    ]
    run = write_run(tmp_path / "m", [*rows, result("z", "go", verdict="time_limit")])

    page = open_page(run)

    held, everything = map(int, page.inner_text("#failure-count").split(" of "))
    assert (500 <= held <= 10_000_000 // 19_000, everything) == (True, 601)
    assert (tmp_path / "report.html").stat().st_size < failures.MOST_BYTES + 300_000
    assert "The page holds at most 10 MB of failures" in page.inner_text("#failure-cap")
    assert counts(page, "verdicts", "python") == {"wrong_answer": "600"}
    page.fill("[name=failureTask]", "t19")
    assert page.inner_text("#failure-count") in ("25 of 30", "26 of 30", "27 of 30")
    page.fill("[name=failureTask]", "z")
    assert (page.inner_text("#failure-count"), page.is_hidden("#failure-cap")) == ("1", True)


PROGRAMS = {
    "wrong": "print(13)",
    "syntax": "print(",
    "crash": "print(1 / 0)",
    "spin": "while True: pass",
    "hoard": "kept = b'x' * 10**9",
    "flood": "while True: print('x' * 99_999)",
    "talk": "print(7, flush=True); input()",
}
INTERACTOR = {"language": "python", "code": "input(); print('no', flush=True); exit('not the digit')"}
TEST = {"Input of hidden test 0": "5 7\n", "Expected": "12\n"}
# By task: the kind that the page names, and how the text under each heading starts.
SHOWN = {
    "wrong": ("wrong answer", TEST | {"Actual": "13\n"}),
    "syntax": ("compile error", {"Message": 'File "/box/main.py", line 1'}),
    "crash": ("runtime error", TEST | {"Actual": "", "Message": "exit status 1\nTraceback"}),
    "spin": ("time limit", TEST | {"Actual": "", "Message": "the program used more than 0.5 s of CPU time"}),
    "hoard": ("memory limit", TEST | {"Actual": "", "Message": "the program used more than 128 MB"}),
    "flood": (
        "output limit",
        TEST | {"Actual": "xxx", "Message": "the program wrote more than the output limit"},
    ),
    "talk": (
        "wrong answer",
        {
            "The interactor's input in hidden test 0": "5 7\n",
            "Interaction (< is the interactor, > is the program)": ">7\n<no",
            "Message": "not the digit",
        },
    ),
    "silent": ("no code", {"The reply held no program. It ended": "I cannot."}),
    "cut": ("truncated", {"The token limit cut the reply. It ended": "so the answer is"}),
    "refused": ("model error", {"Message": "HTTP 500"}),
    "broken": ("harness error", {"Message": "the container died"}),
    "paper": ("fails only paper", {"Why it fails only paper": "test 2 is excluded"}),
    "strict": (
        "fails strict",
        {
            "Input of generated test 12": "8 8\n",
            "Expected": "16\n",
            "Actual": "17\n",
            "Message": "generated test 12 is a wrong_answer",
        },
    ),
}


@pytest.fixture(scope="module")
def every_failure(tmp_path_factory):
    """The judge's own results for PROGRAMS, and rows for the kinds that need a model or a dataset."""
    folder = tmp_path_factory.mktemp("failures")
    tests = [{"input": "5 7\n", "output": "12\n"}]
    rows = [
        {"question_id": name, "language": "python", "code": code, "tests": tests}
        | ({"interactor": INTERACTOR} if name == "talk" else {})
        for name, code in PROGRAMS.items()
    ]
    limits = ["--time-limit", 0.5, "--memory-limit", 128]
    cli("judge", write_lines(folder / "mine.jsonl", rows), *limits, "--out", folder / "judged")
    others = [
        result("silent", verdict="no_code", code="", reply_end="I cannot."),
        result("cut", verdict="truncated", code="", reply_end="so the answer is"),
        result("refused", verdict="model_error", code="", detail="HTTP 500"),
        result("broken", verdict="harness_error", detail="the container died"),
        result("paper", passed_paper=False, detail="test 2 is excluded"),
        result("strict", **FAILS_STRICT),
    ]
    return write_run(folder / "m", [*results(folder / "judged"), *others])


def test_each_kind_of_failure_shows_its_own_evidence(open_page, every_failure):
    page = open_page(every_failure, "--hidden-tests")
    page.eval_on_selector_all("#failures details", "entries => entries.forEach(entry => entry.open = true)")
    page.wait_for_selector("#failures details:not(:has(pre))", state="detached", strict=False)

    entries = page.eval_on_selector_all(
        "#failures details",
        """entries => entries.map(entry => [
            entry.querySelector(".task b").textContent,
            entry.querySelector("summary").children[2].textContent,
            [...entry.querySelectorAll("pre")].map(pre => [pre.previousSibling.textContent, pre.textContent]),
        ])""",
    )

    assert sorted(task for task, _, _ in entries) == sorted(SHOWN)
    for task, kind, blocks in entries:
        texts, (right_kind, starts) = dict(blocks), SHOWN[task]
        program = None if task in ("silent", "cut", "refused") else PROGRAMS.get(task, "print(12, 1)\n")
        assert (kind, texts.pop("Program", None), list(texts)) == (right_kind, program, list(starts)), task
        assert {heading: text[: len(starts[heading])] for heading, text in texts.items()} == starts, task
    unscored = page.locator("#failures summary", has_text="left out of the scores").locator(".task")
    assert sorted(unscored.all_text_contents()) == ["broken", "refused"]
    differences = page.locator("#failures .difference").all_text_contents()
    assert sorted(differences) == [
        "First difference on line 1: expected 12, got 13",
        "First difference on line 1: expected 16, got 17",
    ]
