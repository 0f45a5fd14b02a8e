import json
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from multi_lcb.errors import InputError
from multi_lcb.model.task import TestCase
from multi_lcb.store import tables
from multi_lcb.store.dataset import open_dataset
from tests.support.small_build import TESTS, entry, write_build


@pytest.mark.parametrize("name", ["default.parquet", "tests/a.parquet"])
def test_a_changed_byte_is_refused_by_the_files_name(tmp_path, name):
    folder = write_build(tmp_path, [entry("a")])
    content = bytearray((folder / name).read_bytes())
    content[20] ^= 1
    (folder / name).write_bytes(content)
    dataset = open_dataset(folder)

    with pytest.raises(InputError, match=f"{name}: does not match"):
        dataset.tests(dataset.task("a"))


def test_a_later_format_says_to_upgrade(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format_version": 2}))

    with pytest.raises(InputError, match="Upgrade multi-lcb"):
        open_dataset(tmp_path)


def test_a_task_is_read_from_its_own_row_groups_alone(tmp_path):
    path, other = tmp_path / "tests.parquet", [TestCase(0, True, "other", "other")]
    tables.write_tests(path, [("a", other), ("b", other), ("c", TESTS), ("d", other)])
    metadata, content = pq.read_metadata(path), bytearray(path.read_bytes())
    assert [metadata.row_group(n).num_rows for n in range(metadata.num_row_groups)] == [2, 2, 1]
    for group in (0, 2):
        start = metadata.row_group(group).column(0).data_page_offset
        content[start : start + 50] = bytes(50)
    path.write_bytes(content)

    assert tables.read_tests(path, entry("c")[0]) == list(TESTS)
    with pytest.raises(InputError, match="cannot read the tests of d"):
        tables.read_tests(path, entry("d", other)[0])
    with pytest.raises(InputError, match="do not match"):
        tables.read_tests(path, replace(entry("c")[0], tests_sha256="0"))
