"""What the page shows of a failure, and how many it holds."""

import json

import pytest

from multi_lcb.evaluate.report.page import failures
from tests.support.reports import outcomes, result, write_run
from tests.support.runner import cli, write_lines


def wrong(question_id, expected, actual):
    row = result(question_id, verdict="wrong_answer")
    return row | {"failure": row["failure"] | {"expected": expected, "actual": actual}}


def test_a_failure_shows_its_title_test_outputs_and_program(open_page, tmp_path):
    broken = result("x", "go", verdict="compile_error", detail="undefined: n", code="package main")
    page = open_page(write_run(tmp_path / "m", [*outcomes("+" + "-" * 40, question_title="Add Up"), broken]))
    first = page.locator("#failures details").first
    assert first.locator(".task").inner_text() == "t1 Add Up"
    assert first.locator("pre").all_text_contents() == ["2\n5 7\n", "12 0\n", "12 1\n", "print(12, 1)\n"]
    assert first.locator("mark").all_text_contents() == ["0", "1"]
    page.click("#more-failures")
    assert page.locator("#failures details").count() == 41
    page.click("#verdicts [data-column=compile_error] button")
    assert page.locator("#failures pre").all_text_contents() == ["undefined: n", "package main"]


def test_the_difference_itself_is_named(open_page, tmp_path):
    cases = {
        ("1\n2\n3\n", "1 \n2 \n4 \n"): " on line 3: expected 3, got 4",
        ("0.5 2.5", "0.50000001 2.6"): " on line 1: expected 2.5, got 2.6",
        ("1000000001", "1000000002"): " on line 1: expected 1000000001, got 1000000002",
        ("1\n2\n", "1\n"): " on line 2: expected 2, got the end of the output",
        ("1\n", "1\ndone\n"): " on line 2: expected the end, got done",
    }
    page = open_page(write_run(tmp_path / "m", [wrong(f"t{n}", *texts) for n, texts in enumerate(cases)]))
    for number, said in enumerate(cases.values()):
        page.fill("[name=failureTask]", f"t{number}")
        assert page.inner_text(".difference") == f"First difference{said}"


def test_a_difference_deep_in_a_long_output_is_found_and_in_sight(open_page, tmp_path):
    """The program pads its lines, so the two excerpts start at different numbers."""
    tests = [{"input": "", "output": "".join(f"{n}\n" for n in range(2000))}]
    code = "for n in range(2000): print(-1 if n == 1500 else n, '  ')"
    file = write_lines(tmp_path / "mine.jsonl", [{"language": "python", "code": code, "tests": tests}])
    cli("judge", file, "--out", tmp_path / "run")
    page = open_page(tmp_path / "run", "--hidden-tests")
    assert page.inner_text(".difference") == "First difference: expected 1500, got -1"
    page.wait_for_function("() => document.querySelector('[data-part=actual]').scrollTop > 0")
    box, mark = (
        page.locator(part).bounding_box() for part in ("[data-part=actual]", "[data-part=actual] mark")
    )
    assert box["y"] < mark["y"] < box["y"] + box["height"]


@pytest.mark.parametrize("older", [False, True])
def test_a_reply_without_a_program_shows_its_end(open_page, tmp_path, older):
    end = "so the answer is probably"
    row = result(verdict="truncated", code="", **({} if older else {"reply_end": end}))
    run = write_run(tmp_path / "m", [row], generated=older)
    reply = {"question_id": "a", "language": "python", "sample": 0, "response": "", "reasoning": end}
    write_lines(run / "completions.jsonl", [reply])
    assert open_page(run).inner_text("[data-part=reply]") == end


def test_failing_only_paper_has_a_filter_and_a_reason_that_wraps_on_a_phone(open_page, page, tmp_path):
    why = "for `paper`, test 12 is a wrong_answer; for `corrected`, the test is excluded: " + "x" * 200
    page.set_viewport_size({"width": 390, "height": 800})
    open_page(write_run(tmp_path / "m", [*outcomes("+--"), result("z", passed_paper=False, detail=why)]))
    page.select_option("[name=failure]", label="fails only paper")
    page.reload()
    assert page.locator("#failures .task").all_text_contents() == ["z"]
    reason = page.locator("[data-part=detail]")
    assert reason.text_content() == why
    assert reason.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    assert page.locator("html").evaluate("root => root.scrollWidth === root.clientWidth")


def test_the_keyboard_opens_a_failure(open_page, tmp_path):
    page = open_page(write_run(tmp_path / "m", [wrong("a", "1", "2"), wrong("b", "3", "4")]))
    page.locator("#failures summary").last.press("Enter")
    assert page.locator("#failures details").last.locator(".difference").inner_text().endswith("3, got 4")


def test_the_cap_counts_escaped_text_and_leaves_no_task_out(open_page, tmp_path, monkeypatch):
    monkeypatch.setattr(failures, "MOST_BYTES", 50_000)
    rows = [
        result(f"t{task}", sample=sample, verdict="wrong_answer", code=f"{task} {sample}" + "<" * 300)
        for task in range(20)
        for sample in range(10)
    ]
    page = open_page(write_run(tmp_path / "m", [*rows, result("z", "go", verdict="time_limit")]))
    data = json.loads(page.text_content("#data"))
    assert len(failures.as_script_text([data["texts"], data["models"][0]["failures"]])) < 50_000
    assert len(set(page.locator("#failures .task").all_text_contents())) == 21
    assert page.inner_text("#failure-count") == "25 of 201"
    assert "The page holds at most 10 MB of failures" in page.inner_text("#failure-cap")
    assert page.inner_text("#verdicts [data-column=wrong_answer]") == "200"
