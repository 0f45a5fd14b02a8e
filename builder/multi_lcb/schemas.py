"""Checks documents against the JSON Schemas in `schemas/`."""

import difflib
import json
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from multi_lcb.errors import InputError
from multi_lcb.resources import SCHEMAS

_LONGEST_MESSAGE = 300
_YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def check(document: object, schema: str, where: str) -> None:
    """Raise an InputError that names `where` and the key, unless `<schema>.schema.json` holds."""
    errors = list(_validator(schema).iter_errors(document))
    if not errors:
        return
    # A mistyped key is also a missing one, and the typo is the more useful half.
    error = next((e for e in errors if _unknown_key(e)), None) or best_match(errors)
    key = ".".join(map(str, error.absolute_path))
    raise InputError(": ".join(filter(None, [where, key, _explain(error)])))


def load(path: Path, schema: str) -> Any:
    """Read and check a YAML or JSON file."""
    try:
        content = path.read_bytes()
        document = json.loads(content) if path.suffix == ".json" else yaml.load(content, _YAML_LOADER)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{path}: {line}not YAML: {cause}") from error
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from error
    if document is None:
        raise InputError(f"{path}: it is empty")
    check(document, schema, str(path))
    return document


@cache
def _validator(schema: str) -> Draft202012Validator:
    return Draft202012Validator(json.loads((SCHEMAS / f"{schema}.schema.json").read_bytes()))


def _known_keys(error: ValidationError) -> list[str]:
    return list(error.schema.get("properties", ())) if isinstance(error.schema, dict) else []


def _unknown_key(error: ValidationError) -> str | None:
    if error.validator != "additionalProperties" or not isinstance(error.instance, dict):
        return None
    return next((str(key) for key in error.instance if key not in _known_keys(error)), None)


def _explain(error: ValidationError) -> str:
    if key := _unknown_key(error):
        close = difflib.get_close_matches(key, _known_keys(error), n=1)
        return f"unknown key {key!r}" + (f"; did you mean {close[0]!r}?" if close else "")
    message, half = error.message, _LONGEST_MESSAGE // 2
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]} ... {message[-half:]}"
