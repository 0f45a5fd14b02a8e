"""BigCodeBench's rows for tests: tasks of our own, in upstream's form."""

import pyarrow as pa
import pyarrow.parquet as pq

DOUBLES = "    return 2 * n"
UNIT_TESTS = """\
import unittest
class TestCases(unittest.TestCase):
    def test_twice(self):
        self.assertEqual(task_func(2), 4)
"""


def original(task_id, body=DOUBLES, test=UNIT_TESTS):
    start = "You should write self-contained code starting with:\n```\ndef task_func(n):\n```"
    prompt = f"Double n ({task_id}).\n{start}"
    return {"task_id": task_id, "instruct_prompt": prompt, "canonical_solution": body, "test": test}


def parquet(rows):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(rows), sink)
    return sink.getvalue().to_pybytes()


def write_upstream(folder, rows, version="v0.1.4"):
    (folder / "data").mkdir(parents=True, exist_ok=True)
    (folder / f"data/{version}-00000-of-00001.parquet").write_bytes(parquet(rows))
    return folder
