"""Reads the values of a package's YAML files, which setters spell in many ways."""

import math
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field

from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.support.documents import parse_document
from multi_lcb.support.errors import InputError

_CONSTANT = re.compile(r"\{\{([A-Za-z_][\w.]*)\}\}")
_HAS_CONTENT = re.compile(r"^[ \t]*(?!---|\.\.\.)[^#\s]", re.MULTILINE)


@dataclass(frozen=True)
class Keys:
    """A mapping in a package's file. A value of the wrong kind is a PackageError that names its place."""

    place: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def get(self, key: str) -> object:
        return self.values.get(key)

    def section(self, key: str) -> "Keys":
        value = self.get(key) or {}
        if not isinstance(value, dict):
            raise self.refusal(key, "is not a mapping")
        return Keys(f"{self.place}: {key}", value)

    def text(self, key: str) -> str:
        value = self.get(key)
        if isinstance(value, dict | list):
            raise self.refusal(key, "is not text")
        return "" if value is None else str(value).strip()

    def words(self, key: str) -> tuple[str, ...]:
        """Read a list of words, or a text that holds them."""
        value = self.get(key)
        if isinstance(value, list):
            return tuple(map(str, value))
        try:
            return tuple(shlex.split(self.text(key)))
        except ValueError:
            raise self.refusal(key, "has a quote that is not closed") from None

    def number(self, key: str, *, most: float = math.inf) -> float | None:
        """Read a number above zero. Returns None if the key is not given."""
        if key not in self:
            return None
        try:
            number = float(self.text(key))
        except ValueError:
            raise self.refusal(key, "is not a number") from None
        if not (0 < number <= most and math.isfinite(number)):
            raise self.refusal(key, "is not above 0" + (f" and at most {most:,}" if most < math.inf else ""))
        return number

    def refusal(self, key: str, why: str) -> PackageError:
        return PackageError(f"{self.place}: {key}: {str(self.get(key))[:60]!r} {why}")


def read_keys(files: PackageFiles, name: str, constants: Mapping[str, str] | None = None) -> Keys:
    """Read a YAML file. One that is missing, or has only comments, has no keys."""
    text = with_constants(files.text(name), constants or {}) if name in files else ""
    if not _HAS_CONTENT.search(text):
        return Keys(name)
    try:
        document = parse_document(text.encode(), name)
    except InputError as error:
        raise PackageError(str(error)) from None
    if not isinstance(document, dict):
        raise PackageError(f"{name}: it is not a mapping of keys to values")
    return Keys(name, document)


def with_constants(text: str, constants: Mapping[str, str]) -> str:
    """Put the value of each of the package's constants in place of its `{{name}}`."""
    return _CONSTANT.sub(lambda found: constants.get(found[1], found[0]), text)
