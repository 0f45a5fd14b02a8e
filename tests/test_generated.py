import json
import re

import jsonschema
import pytest

from multi_lcb.generated import generated_files
from tests.support.shared import ROOT

FILES = generated_files()


@pytest.mark.parametrize("name", FILES)
def test_a_generated_file_is_current(name):
    assert (ROOT / name).read_text() == FILES[name], "run `make generated`"


def test_every_schema_is_generated_and_valid():
    for path in (ROOT / "schemas").iterdir():
        jsonschema.Draft202012Validator.check_schema(json.loads(FILES[f"schemas/{path.name}"]))


def test_no_row_is_passed_as_a_dict_of_any():
    sources = sorted((ROOT / "builder").rglob("*.py"))
    assert [path.name for path in sources if re.search(r"dict\[str, Any\]", path.read_text())] == []
