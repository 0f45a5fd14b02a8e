"""What problem.yaml says of a package, in any version of the format, and what DOMjudge's files add."""

import difflib
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.yaml_keys import Keys, read_keys
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.model.credits import Credits
from multi_lcb.model.limits import STANDARD_LIMITS, TaskLimits

MOST_SECONDS = 300

_YAML, _INI, _TIME_LIMIT = "problem.yaml", "domjudge-problem.ini", ".timelimit"
_VERSIONS = ("legacy", "2023-07", "2025-09", "draft")
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass", "submit-answer")
_VALIDATIONS = ("default", "custom", "score", "interactive", "multi-pass")
_VALIDATOR_FOLDERS = ("output_validator", "output_validators")
_GRADING_KEYS = ("type", "validation", "validator_flags", "limits", "problem_format_version")
_ALIKE = 0.85
_USUAL_MEMORY_MB, _MOST_MEMORY_MB = 2048, 16384
_LONGEST_CONSTANT = 1000


@dataclass(frozen=True)
class PackageConfig:
    legacy: bool
    title: str
    credits: Credits
    types: frozenset[str]
    """As the current format names them, such as `scoring` and `interactive`."""
    validator_folder: str | None
    """The folder of its checker or interactor, if it asks for one."""
    validator_flags: tuple[str, ...]
    validator_scores: bool
    """Its checker or interactor may give a test less than full marks."""
    minimises: bool
    limits: TaskLimits
    """Their time is the standard one, unless `has_time_limit`."""
    has_time_limit: bool
    time_multiplier: float
    time_resolution: float
    constants: Mapping[str, str]
    review: tuple[str, ...]

    @property
    def interactive(self) -> bool:
        return "interactive" in self.types


def read_config(files: PackageFiles) -> PackageConfig:
    keys, ini = read_keys(files, _YAML), _read_ini(files)
    _refuse_typos(keys)
    version = keys.text("problem_format_version") or "legacy"
    if not version.startswith(_VERSIONS):
        raise keys.refusal("problem_format_version", "is not legacy, 2023-07 or 2025-09")
    legacy, limits = version.startswith("legacy"), keys.section("limits")
    validation = _chosen(keys, "validation", _VALIDATIONS)
    types = _chosen(keys, "type", _TYPES) | validation & {"interactive", "multi-pass"}
    if "special_run" in ini:
        types |= {"interactive"}
    present = next((folder for folder in _VALIDATOR_FOLDERS if files.children(folder)), None)
    # Only the legacy format has to ask for its checker. A package that mixes the formats may not.
    implied = present and not validation and (not legacy or present == _VALIDATOR_FOLDERS[0])
    custom = bool(implied or validation - {"default"} or "interactive" in types or "special_compare" in ini)
    seconds = _time_limit(files, limits, ini)
    return PackageConfig(
        legacy=legacy,
        title=_title(keys) or ini.text("name"),
        credits=_credits(keys),
        types=frozenset(types),
        validator_folder=(present or _VALIDATOR_FOLDERS[legacy]) if custom else None,
        validator_flags=keys.words("validator_flags") or ini.words("special_compare_args"),
        validator_scores=custom and "scoring" in types and ("score" in validation or not legacy),
        minimises="min" in (keys.section(key).text("objective") for key in ("grading", "scoring")),
        limits=TaskLimits(
            cpu_seconds=seconds or STANDARD_LIMITS.cpu_seconds,
            memory_mb=math.ceil(limits.number("memory", most=_MOST_MEMORY_MB) or _USUAL_MEMORY_MB),
            output_mb=max(math.ceil(limits.number("output", most=1024) or 0), STANDARD_LIMITS.output_mb),
        ),
        has_time_limit=seconds is not None,
        time_multiplier=limits.number("time_multiplier")
        or limits.section("time_multipliers").number("ac_to_time_limit")
        or (5 if legacy else 2),
        time_resolution=limits.number("time_resolution", most=MOST_SECONDS) or 1,
        constants=dict(_constants(keys.section("constants"))),
        review=tuple(_review(keys, unused_validator=None if custom else present)),
    )


def _read_ini(files: PackageFiles) -> Keys:
    lines = files.text(_INI).splitlines() if _INI in files else []
    pairs = (line.partition("=") for line in lines)
    return Keys(_INI, {key.strip().lower(): value.strip().strip("'\"") or None for key, _, value in pairs})


def _refuse_typos(keys: Keys) -> None:
    """Refuse a key that is nearly one which decides the grading. Contests add other keys of their own."""
    for key in keys.values:
        meant = difflib.get_close_matches(key.lower(), _GRADING_KEYS, n=1, cutoff=_ALIKE)
        if meant and key != meant[0]:
            raise PackageError(f"{_YAML}: {key}: there is no such key. Is it `{meant[0]}`?")


def _chosen(keys: Keys, key: str, choices: tuple[str, ...]) -> set[str]:
    value = keys.get(key)
    if isinstance(value, dict):  # a draft of 2023-07 has `validation: {interactive: true}`
        words = {"custom", *(name.replace("scoring", "score") for name in value if value[name] is True)}
    else:
        words = {word.lower().strip(",") for word in keys.words(key)}
    if not words.issubset(choices):
        raise keys.refusal(key, f"is not made of the words {', '.join(choices)}")
    return words


def _time_limit(files: PackageFiles, limits: Keys, ini: Keys) -> float | None:
    own_file = Keys(
        _TIME_LIMIT, {"seconds": (_TIME_LIMIT in files and files.text(_TIME_LIMIT).strip()) or None}
    )
    places = ((limits, "time_limit"), (own_file, "seconds"), (ini, "timelimit"))
    return next((keys.number(key, most=MOST_SECONDS) for keys, key in places if key in keys), None)


def _title(keys: Keys) -> str:
    if not isinstance(keys.get("name"), dict):
        return keys.text("name")
    names = keys.section("name")
    return names.text("en" if "en" in names else next(iter(names.values), "en"))


def _credits(keys: Keys) -> Credits:
    given = keys.get("credits")
    people = given.get("authors") if isinstance(given, dict) else given
    if author := keys.get("author"):
        people = re.split(r",|\sand\s|\s&\s", author) if isinstance(author, str) else author
    authors, sources = _names(people), _names(keys.get("source"))
    urls = [
        str(each["url"]) for each in _listed(keys.get("source")) if isinstance(each, dict) and "url" in each
    ]
    licence, owner = keys.text("license").lower() or "unknown", keys.text("rights_owner")
    # BAPCtools writes `author`, for "the same as the authors".
    if owner in ("", "author") and licence not in ("unknown", "public domain"):
        owner = ", ".join(authors or sources)
    return Credits(
        authors=authors,
        source=", ".join(sources),
        source_url=keys.text("source_url") or next(iter(urls), ""),
        rights_owner=owner,
        licence=licence,
    )


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _names(value: object) -> tuple[str, ...]:
    """Read one or more people or sources. An e-mail address is left out, since the card is public."""
    names = (each.get("name") if isinstance(each, dict) else each for each in _listed(value))
    return tuple(filter(None, (re.sub(r"<[^<>]*>", "", str(name)).strip() for name in names if name)))


def _constants(constants: Keys) -> Iterator[tuple[str, str]]:
    """Yield each constant under `name`, and each of its spellings under `name.variant`."""
    for name, value in constants.values.items():
        variants = (
            constants.section(name) if isinstance(value, dict) else Keys(constants.place, {"value": value})
        )
        for variant in variants.values:
            if len(text := variants.text(variant)) > _LONGEST_CONSTANT:
                raise constants.refusal(name, f"is longer than the limit of {_LONGEST_CONSTANT:,} characters")
            yield f"{name}.{variant}", text
        yield name, variants.text("value")


def _review(keys: Keys, unused_validator: str | None) -> Iterator[str]:
    if unused_validator:
        yield f"{unused_validator}/ is not used, since {_YAML} does not say `validation: custom`"
    if (languages := keys.words("languages")) and languages != ("all",):
        yield f"its contest allowed only {', '.join(languages)}, but it is graded in every language"
    if embargo := keys.text("embargo_until"):
        yield f"its authors ask that it is not published before {embargo}"
