import pytest

from tests.support.runner import IDS, cli, read_lines


def choose(doubling, tmp_path, *options):
    out = tmp_path / "batch.jsonl"
    common = ["--model", "m", "--languages", "python", "--dataset", doubling, "--out", out]
    done = cli("export", "openai-batch", *common, *options)
    return done, [row["custom_id"].split("__")[0] for row in read_lines(out)] if out.exists() else None


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("", IDS),
        ("--release v2", ["b", "3291"]),
        ("--release release_v2", ["a", "b", "3291"]),
        ("--release v2_v3", ["b", "3291", "d"]),
        ("--release v1,v3", ["a", "d"]),
        ("--release release_latest", IDS),
        ("--from 2025-01-01 --to 2025-04-05", ["a", "b"]),
        ("--platform LeetCode", ["3291"]),
        ("--difficulty easy --platform atcoder", ["a", "d"]),
        ("--ids d,3291 --ids a", ["a", "3291", "d"]),
        ("--release v2 --limit 1", ["b"]),
    ],
)
def test_tasks_are_chosen(doubling, tmp_path, options, ids):
    assert choose(doubling, tmp_path, *options.split())[1] == ids


@pytest.mark.parametrize(
    "content",
    [
        "b\r\n3291\r\n".encode("utf-8-sig"),
        "b\r\n3291\r\n".encode("utf-16"),
        b"# not a, nor d\nb  # hard\n3291",
        b'[\n  "b",\n  3291\n]\n',
    ],
)
def test_ids_can_come_from_a_file(doubling, tmp_path, content):
    (tmp_path / "ids.txt").write_bytes(content)
    assert choose(doubling, tmp_path, "--ids", f"@{tmp_path / 'ids.txt'}")[1] == ["b", "3291"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"b # caf\xe9", "save it as UTF-8"),
        (b"['b', 'd']", "not one JSON list"),
        (b'{"ids": ["b"]}', "must be a list of ids"),
        (b'// the hard ones\n["b"]', "not one JSON list"),
        (b"[]", "is empty"),
        (b"# none yet", "is empty"),
    ],
)
def test_a_file_that_gives_no_ids_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "ids.txt").write_bytes(content)
    done = cli("report", tmp_path, "--ids", f"@{tmp_path / 'ids.txt'}")
    assert done.status == 2
    assert cause in done.stderr


def test_the_count_the_window_and_what_is_left_out_are_printed(doubling, tmp_path):
    said = choose(doubling, tmp_path, "--from", "2024-06-01")[0].stderr
    assert "3 tasks dated 2025-01-01 to 2025-04-06 (window: from 2024-06-01)" in said
    assert "no tests for them: untested" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--release", "v9"], "the dataset has v1, v2, v3"),
        (["--platform", "leet"], "atcoder, leetcode"),
        (["--ids", "a,zz"], "no task zz"),
        (["--ids", ""], "--ids is empty"),
        (["--from", "2030-01-01"], "4-06"),
        (["--ids", "untested"], "no task is chosen"),
    ],
)
def test_a_choice_that_cannot_be_meant_is_refused(doubling, tmp_path, options, cause):
    done, ids = choose(doubling, tmp_path, *options)
    assert (done.status, ids) == (2, None)
    assert cause in done.stderr
