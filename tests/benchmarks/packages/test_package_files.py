"""Finding packages, and reading their files however they were copied."""

import os

import pytest

from multi_lcb.benchmarks.own.packages import files as package_files
from multi_lcb.benchmarks.own.packages.reading import find_packages, read_package
from tests.support.packages import Link, below, double, read_only_package, write_folder, write_zip

LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


def where(source):
    return [(package.place, package.name, package.contest) for package in find_packages(source)]


def test_packages_are_found_at_any_depth_in_folders_and_zips(tmp_path):
    inner = write_zip(tmp_path / "inner.zip", double()).read_bytes()
    source = write_folder(
        tmp_path / "source", below("2024/day1/a", double()) | {"tools/problem.yaml": "x: 1"}
    )
    write_zip(source / "b.zip", double())
    write_zip(source / "renamed.kpp", below("c", double()) | below("__MACOSX/c", double()))
    write_zip(source / "final.zip", below("set/d", double()) | below("set/e", double()) | {"f.zip": inner})
    write_zip(source / "slides.zip", {"talk.pdf": ""})
    assert where(source) == [
        ("2024/day1/a", "a", "day1"),
        ("b.zip", "b", "source"),
        ("final.zip/f.zip", "f", "final"),
        ("final.zip/set/d", "d", "set"),
        ("final.zip/set/e", "e", "set"),
        ("renamed.kpp/c", "c", "source"),
    ]
    assert len({package.digest() for package in find_packages(source)}) == 1


def test_a_package_can_be_the_source_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(write_folder(tmp_path / "round" / "double", double()))
    assert where(type(tmp_path)(".")) == [("double", "double", "round")]


def test_equal_copies_count_once_and_namesakes_stay_apart(tmp_path):
    other = double({"data/secret/a.in": "4\n", "data/secret/a.ans": "8\n"})
    write_folder(tmp_path, below("one/a", double()) | below("two/a", other))
    write_zip(tmp_path / "one" / "a.zip", double())
    assert [package.place for package in find_packages(tmp_path)] == ["one/a", "two/a"]


def test_a_link_back_to_the_source_is_not_searched(tmp_path):
    write_folder(tmp_path, below("a", double()) | {"again": Link(".")})
    assert [package.place for package in find_packages(tmp_path)] == ["a"]


def test_a_bad_zip_is_set_aside_and_stops_no_other(tmp_path, engine):
    write_folder(tmp_path, below("good", double()) | {"cut.zip": "PK"})
    write_zip(tmp_path / "escaping.zip", double({"../x": ""}))
    reasons = {each.name: read_package(each, engine).found.set_aside for each in find_packages(tmp_path)}
    assert reasons.pop("good") is None
    assert "the zip is damaged" in reasons["cut"]
    assert "points outside its folder" in reasons["escaping"]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_line_ends_and_litter_give_the_clean_result(read, line_end):
    windows = {name: "\ufeff" + text.replace("\n", line_end) for name, text in double().items()}
    litter = {"data/secret/._a.in": b"\0\5", "data/secret/.DS_Store": b"\0", "data/secret/a.in~": "5"}
    assert read(windows | litter) == read()


@pytest.mark.parametrize("write", [write_folder, write_zip])
@pytest.mark.parametrize("link", [Link, str], ids=["link", "as Git checks one out on Windows"])
def test_links_within_a_package_are_followed(tmp_path, engine, write, link):
    links = {
        "pool/b.in": "3\n",
        "pool/b.ans": "6\n",
        "more/c.in": "4\n",
        "more/c.ans": "8\n",
        "data/secret/b.in": link("../../pool/b.in"),
        "data/secret/b.ans": link("../../pool/b.ans"),
        "data/secret/group": link("../../more"),
        "data/secret/same.in": link("a.in"),
        "data/secret/same.ans": link("a.ans"),
    }
    source = write(tmp_path / ("double.zip" if write is write_zip else "double"), double(links))
    tests = read_only_package(source, engine).found.tests
    assert [(test.input, test.output) for test in tests] == [
        ("1\n", "2\n"),
        ("21\n", "42\n"),
        ("3\n", "6\n"),
        ("4\n", "8\n"),
    ]


def test_an_input_that_only_looks_like_a_path_stays(read):
    assert read({"data/secret/a.in": "../.."}).found.tests[1].input == "../.."


@pytest.mark.parametrize("name", ["data/secret/a.in", "data/sample/1.ans", "problem_statement/problem.tex"])
def test_nothing_outside_the_package_is_read(read, tmp_path, name):
    (tmp_path / "private").write_text("hunter2")
    for target in (
        str(tmp_path / "private"),
        os.path.relpath(tmp_path / "private", tmp_path / "n/double" / name / ".."),
    ):
        entry = read({name: Link(target)})
        assert "the package" in entry.found.set_aside
        assert "hunter2" not in repr(entry)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"data/secret/a.in": LFS}, "a.in is only a Git LFS pointer"),
        ({"data/secret/a.ans": None}, "a.ans is missing"),
        ({"data/secret/big.ans": "7\n"}, "it lacks data/secret/big.in, so a wrong program could pass"),
        ({"data/secret/b.in": Link("gone.in"), "data/secret/b.ans": ""}, "it lacks data/secret/gone.in"),
        ({"data/secret/group": Link("../../gone")}, "it lacks gone"),
        ({"data/secret/loop": Link("..")}, "a link to a folder that holds it"),
        ({"data/secret/a.in": Link("a.in")}, "it lacks the target of data/secret/a.in"),
        ({"data/secret/a.in": None, "data/secret/a.ans": None}, "it has no tests in data/secret"),
        ({"data/secret/a.in": b"\xe9\n"}, "a.in is not UTF-8, at byte 0"),
        (
            {"generators/generators.yaml": "data: {secret: {data: [{a: {in: '21'}}, {big: gen.py 9}]}}"},
            "lists 2 secret tests, and data/secret holds 1",
        ),
    ],
)
def test_a_package_with_a_missing_test_is_set_aside(read, changes, reason):
    assert reason in read(changes).found.set_aside


def test_a_zip_is_inflated_only_within_the_limits(tmp_path, engine, monkeypatch):
    large = write_zip(tmp_path / "large.zip", double({"problem.yaml": " " * (5 << 20)}))
    assert "larger than the limit of 4 MB" in read_only_package(large, engine).found.set_aside
    monkeypatch.setattr(package_files, "MOST_READ_MB", 1)
    many = write_zip(
        tmp_path / "many.zip", double({"data/sample/1.ans": "2\n", "data/secret/a.in": "1" * (2 << 20)})
    )
    assert "limit of 1 MB together" in read_only_package(many, engine).found.set_aside


def test_the_digest_follows_the_content(tmp_path):
    [package] = find_packages(write_folder(tmp_path, double()))
    before = package.digest()
    write_folder(tmp_path, {"attachments/statement.pdf": "x", ".git/HEAD": "x"})
    with_litter = package.digest()
    write_folder(tmp_path, {".git/HEAD": "y"})
    assert package.digest() == with_litter
    write_folder(tmp_path, {"data/secret/a.ans": "43\n"})
    assert package.digest() not in (before, with_litter)
