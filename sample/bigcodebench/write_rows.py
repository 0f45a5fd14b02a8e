"""Writes problems.yaml as rewritten.jsonl."""

import json
from pathlib import Path

import yaml

HERE = Path(__file__).parent

rows = yaml.safe_load((HERE / "problems.yaml").read_bytes())
(HERE / "rewritten.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
