import json

import pytest

from multi_lcb.documents import read_document
from multi_lcb.errors import InputError


@pytest.fixture
def read(tmp_path):
    def run(name, text):
        (tmp_path / name).write_text(text)
        return read_document(tmp_path / name)

    return run


def aliases(levels, value):
    """Each level is `value`, in which BELOW stands for the level before."""
    lines = [f"a{n}: &a{n} {value.replace('BELOW', f'*a{n - 1}')}" for n in range(1, levels)]
    return "\n".join(["a0: &a0 {x: 1}", *lines])


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
@pytest.mark.parametrize(("start", "end"), [("[", "]"), ('{"a": ', "}")])
def test_a_document_has_a_greatest_depth(read, name, start, end):
    deepest = f"{start * 100}1{end * 100}"
    assert read(name, deepest) == json.loads(deepest)
    for depth in (101, 900, 100_000):
        with pytest.raises(InputError, match=rf"{name}: .*(nested more than 100 levels|nesting depth)"):
            read(name, f"{start * depth}1{end * depth}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a:\n" + "- " * 100_000 + "x", "line 2: nested more than"),
        (aliases(200, "[BELOW]"), "line 100: nested more than"),
        (aliases(60, "[BELOW, BELOW]"), "aliases stand for over 1,000,000 characters"),
        (aliases(60, "{<<: [BELOW, BELOW]}"), "aliases stand for over"),
        (f"a: &a {'x' * 10_000}\nb: [{'*a, ' * 200}]", "line 2: its aliases stand for over"),
        ("a: &a [1, *a]", r"line 1: the alias \*a is inside what it stands for"),
        ("a: *b", "line 1: not YAML: found undefined alias"),
        ("a: 1\nb: [", "not YAML"),
    ],
    ids=range(8),
)
def test_yaml_that_cannot_be_walked_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read("a.yaml", text)


def test_ordinary_aliases_are_read(read):
    assert read("a.yaml", "a: &a {x: 1}\nb: *a\nc: {<<: *a, y: 2}") == {
        "a": {"x": 1},
        "b": {"x": 1},
        "c": {"x": 1, "y": 2},
    }
