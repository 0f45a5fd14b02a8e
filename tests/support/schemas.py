"""Holds documents to the published schemas, as another tool would."""

import json

import jsonschema

from tests.support.shared import ROOT


def check(document, name):
    jsonschema.validate(document, json.loads((ROOT / f"schemas/{name}.schema.json").read_text()))
    return document


def load(path, name):
    return check(json.loads(path.read_text()), name)
