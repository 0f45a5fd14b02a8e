"""References that pass only with a library of their own, or only under PyPy."""

import json
from dataclasses import replace

import pytest

from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits
from multi_lcb.stages.build import build, run_stage
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import source_files
from tests.stages.test_strengthen import BY_ENDS, BY_SORTING, ID, generate, made, posts_of, shown
from tests.support import schemas
from tests.support.upstreams import build_rows, sample_row, write_files

WIDTH = """\
static long long width() {
    long long count, post, low = 1LL << 62, high = -low;
    for (scanf("%lld", &count); count-- && scanf("%lld", &post); high = post > high ? post : high)
        low = post < low ? post : low;
    return high - low;
}
"""
MAIN = 'int main() { printf("%lld", width()); }\n'
NEEDS_IT = "#include <stdio.h>\n#include <posts/width.h>\n" + MAIN
SLOW = 'import sys\nwhile sys.implementation.name == "cpython": pass\n' + BY_ENDS
SHORT_LIMIT = JudgeSettings(limits=Limits(cpu_seconds=0.5))


def with_library(folder):
    library = write_files(folder / "post-tools", {"posts/width.h": WIDTH})
    return JudgeSettings(reference_libraries=(f"cpp:{library}",))


def rows_of(dataset):
    return {row.language: row for row in dataset.validation()}


def assert_two_sources_answered(dataset):
    assert made(dataset)
    assert all(int(test.output) == max(posts_of(test)) - min(posts_of(test)) for test in made(dataset))


@pytest.mark.slow
def test_a_reference_library_serves_references_alone_and_the_evidence_names_it(tmp_path):
    # Once one of the two has passed with the library, validation does not try the other with it.
    references = {"one": {"a.cpp": NEEDS_IT, "b.cpp": NEEDS_IT + "// again\n"}, "two": BY_SORTING}
    how = {"validate": True, "languages": ["python", "cpp"], "judge": with_library(tmp_path), "most": 2}

    dataset = generate(tmp_path, **how, **references)

    rows = rows_of(dataset)
    assert (rows["cpp"].status, rows["python"].reference_libraries) == ("solved", None)
    assert rows["cpp"].reference_libraries.startswith("cpp:headers:post-tools@local.")
    assert "with cpp:headers:post-tools" in shown(dataset)
    assert_two_sources_answered(dataset)
    assert dataset.manifest.toolchains["cpp"]["libraries"] == []
    assert "post-tools" not in str(dataset.prompts("cpp"))
    assert "For 1 of the `solved` statuses" in (tmp_path / "multi-lcb/README.md").read_text()
    assert not any(
        str(tmp_path).encode() in path.read_bytes() for path in source_files(tmp_path / "multi-lcb")
    )
    review = schemas.load(tmp_path / ".multi-lcb.work/validate-review.json", "validate-review")
    assert review["rejected_references"] == {}


@pytest.mark.slow
def test_a_reference_that_needs_no_library_is_the_better_evidence(tmp_path):
    files = {f"{ID}/a.cpp": NEEDS_IT, f"{ID}/b.cpp": "#include <stdio.h>\n" + WIDTH + MAIN}
    how = {"languages": ["cpp"], "judge": with_library(tmp_path), "generated_tests": 0}

    dataset = build_rows(
        tmp_path, [sample_row(ID)], references={"r": write_files(tmp_path / "r", files)}, **how
    )

    row = rows_of(dataset)["cpp"]
    assert (row.reference_source, row.reference_libraries) == (f"r/{ID}/b.cpp", None)


@pytest.mark.slow
def test_a_problems_own_solution_gets_the_reference_libraries_once_they_are_given(tmp_path):
    row = {
        "question_id": "width",
        "statement": "Print the largest distance between two of the posts.",
        "tests": [{"input": "2\n1 4\n", "output": "3\n"}],
        "solutions": [{"language": "cpp", "code": NEEDS_IT}],
    }
    source = write_files(tmp_path, {"rows.jsonl": json.dumps(row)}) / "rows.jsonl"
    settings = BuildSettings(str(source), tmp_path / "out", "cpp", benchmark=benchmark_named("own"))

    def evidence(judge):
        build(replace(settings, judge=judge))
        [found] = open_dataset(tmp_path / "out").validation()
        return found.status, found.reference_libraries is not None

    assert evidence(JudgeSettings()) == ("unchecked", False)
    assert evidence(with_library(tmp_path)) == ("solved", True)


def test_params_yaml_names_the_reference_libraries(tmp_path, monkeypatch):
    monkeypatch.chdir(
        write_files(tmp_path, {"params.yaml": "source: sample\nreference_libraries: [cpp:./no]"})
    )

    with pytest.raises(InputError, match="no such folder"):
        run_stage("params")


@pytest.mark.extra_languages
def test_a_slow_reference_passes_under_pypy_and_votes_but_does_not_solve_python(tmp_path):
    two = {"a.cpp": "#include <stdio.h>\n" + WIDTH + MAIN}
    how = {"validate": True, "languages": ["python", "cpp"], "judge": SHORT_LIMIT, "most": 2}

    dataset = generate(tmp_path, one=SLOW, two=two, **how)

    row = rows_of(dataset)["python"]
    assert (row.status, row.solved_under, row.reference_source) == ("unchecked", "pypy", None)
    assert list(dataset.manifest.languages) == list(dataset.manifest.toolchains) == ["python", "cpp"]
    assert_two_sources_answered(dataset)


@pytest.mark.extra_languages
@pytest.mark.parametrize(("languages", "retry"), [(["pypy"], True), (["python", "pypy"], False)])
def test_pypy_takes_the_references_of_python(tmp_path, languages, retry):
    results = [{"question_id": ID, "code_list": [SLOW], "graded_list": [True]}]
    path = write_files(tmp_path, {"a_eval_all.json": json.dumps(results)}) / "a_eval_all.json"
    how = {"languages": languages, "retry_slow_references": retry, "generated_tests": 0}
    judge = JudgeSettings(limits=Limits(cpu_seconds=1))

    dataset = build_rows(tmp_path, [sample_row(ID)], references={"a": path}, judge=judge, **how)

    assert [row.language for row in dataset.validation() if row.status == "solved"] == ["pypy"]
    assert not any(row.solved_under for row in dataset.validation())
