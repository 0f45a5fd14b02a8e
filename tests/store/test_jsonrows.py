import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multi_lcb.store import jsonrows
from multi_lcb.support.errors import InputError

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=20)
rows = st.lists(st.dictionaries(st.text(max_size=3), scalars | st.lists(scalars, max_size=3)), max_size=4)
arrays = st.builds(json.dumps, rows, indent=st.sampled_from([None, 1]), ensure_ascii=st.booleans())


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / "rows.json"

    def run(text, **constants):
        path.write_text(text, encoding="utf-8")
        with pytest.MonkeyPatch.context() as patch:
            for name, value in constants.items():
                patch.setattr(jsonrows, name, value)
            return [row for _, row in jsonrows.read_rows(path)]

    return run


@given(text=arrays, chunk=st.integers(1, 40))
@pytest.mark.slow
def test_an_array_reads_the_same_wherever_its_chunks_end(read, text, chunk):
    assert read(text, _CHUNK=chunk) == json.loads(text)


@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_a_damaged_array_is_refused_at_the_place_that_json_names(read, chunk):
    whole = '[\n {"a": -Infinity, "b": "\\ud83d\\ude00 and on"},\n {"c": [1.5e3, true]}, {}\n]\n'
    for cut in range(1, len(whole) - 1):
        for text in (whole[:cut], f"{whole[:cut]}\1{whole[cut:]}", f"{whole}{whole[:cut]}"):
            with pytest.raises(json.JSONDecodeError) as expected:
                json.loads(text)
            with pytest.raises(InputError) as refusal:
                read(text, _CHUNK=chunk)
            error = expected.value
            assert f"line {error.lineno}: not JSON: {error.msg}: column {error.colno}" in str(refusal.value)


def test_a_comma_needs_an_item_after_it(read):
    with pytest.raises(InputError, match="line 2: not JSON"):
        read("[{},\n]")


@pytest.mark.parametrize("layout", ["{}\nROW\n", "[{},\nROW]"])
def test_a_row_has_a_longest_length(read, layout):
    row = {"a": "x" * 91}
    assert read(layout.replace("ROW", json.dumps(row)), LONGEST_ROW=100) == [{}, row]
    with pytest.raises(InputError, match="line 2: a row is longer than 99 characters"):
        read(layout.replace("ROW", json.dumps(row)), LONGEST_ROW=99)


def test_damage_early_in_a_long_array_is_named_as_damage(read):
    with pytest.raises(InputError, match="line 1: not JSON: Expecting ':' delimiter"):
        read('[{"a" 1}' + ", {}" * 100 + "]", LONGEST_ROW=100)


@pytest.mark.parametrize("layout", ["{}\nROW\n", "[{},\nROW]"])
@pytest.mark.parametrize("depth", [100, 900, 100_000])
def test_a_deeply_nested_row_is_refused(read, layout, depth):
    with pytest.raises(InputError, match="line 2: nested more than 100 levels deep"):
        read(layout.replace("ROW", '{"a": ' + "[" * depth + "]" * depth + "}"))


@pytest.mark.parametrize("layout", ["ROW\n", "[ROW]"])
def test_an_integer_of_any_length_is_read(read, layout):
    assert read(layout.replace("ROW", '{"a": 1' + "0" * 5000 + "}")) == [{"a": 10**5000}]


def test_an_array_is_not_held_in_memory(tmp_path):
    path = tmp_path / "rows.json"
    path.write_text(json.dumps([{"response": "x" * 50_000}] * 500))
    tracemalloc.start()
    try:
        assert sum(1 for _ in jsonrows.read_rows(path)) == 500
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 3
