"""The verdicts that a solution is filed under: by its folder, by submissions.yaml, or by DOMjudge's tag."""

import re
from fnmatch import fnmatchcase

import bracex

from multi_lcb.benchmarks.own.entry import FAILS, PASSES
from multi_lcb.benchmarks.own.packages.yaml_keys import Keys
from multi_lcb.model.verdicts import Verdict

_CRASHES = (Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
_ANY = (*PASSES, *FAILS)
# The format's folders and codes, and DOMjudge's, without `_` and `-`.
_BY_NAME: dict[str, tuple[Verdict, ...]] = {
    **dict.fromkeys(("accepted", "ac", "correct"), PASSES),
    **dict.fromkeys(("wronganswer", "wa", "nooutput"), (Verdict.WRONG_ANSWER,)),
    **dict.fromkeys(("timelimitexceeded", "tle", "timelimit"), (Verdict.TIME_LIMIT,)),
    **dict.fromkeys(("runtimeerror", "rte", "runerror"), _CRASHES),
    **dict.fromkeys(("memorylimitexceeded", "mle", "memorylimit"), _CRASHES),
    **dict.fromkeys(("outputlimitexceeded", "ole", "outputlimit"), (Verdict.OUTPUT_LIMIT,)),
    **dict.fromkeys(("compileerror", "compilererror"), (Verdict.COMPILE_ERROR,)),
    **dict.fromkeys(("rejected", "partiallyaccepted"), FAILS),
    "bruteforce": (Verdict.TIME_LIMIT, *_CRASHES),
}
_TAG = re.compile(r"@EXPECTED_RESULTS@:[ \t]*([A-Za-z_, -]+)")
_MOST_PATTERNS = 1000


def rules_for_solution(listed: Keys, name: str) -> list[Keys]:
    """Return the sections of submissions.yaml whose pattern matches a solution or its folder."""
    return [listed.section(pattern) for pattern in listed.values if _matches(listed, pattern, name)]


def filed_verdicts(listed: Keys, name: str, code: str) -> tuple[Verdict, ...]:
    """Return the verdicts that a solution may get. Returns none if the package does not say."""
    if (tag := _TAG.search(code)) and (tagged := _verdicts(tag[1].split(","))):
        return tagged
    folder = name.partition("/")[0]
    usual, of_folder = _verdicts([folder]) or _ANY, listed.section(folder)
    # A folder's own section replaces what its name permits. Unless it says more, a failure is still required.
    if "permitted" in of_folder:
        usual = _ANY if Verdict.ACCEPTED in usual or "required" in of_folder else FAILS
    verdicts = set(usual)
    for rules in rules_for_solution(listed, name):
        if "permitted" in rules:
            verdicts &= set(_verdicts(list(rules.words("permitted"))))
        of_groups = [rules.section(key) for key, value in rules.values.items() if isinstance(value, dict)]
        if any(map(_demands_a_failure, [rules, *of_groups])):
            verdicts.discard(Verdict.ACCEPTED)
    return () if verdicts == set(_ANY) else tuple(verdict for verdict in Verdict if verdict in verdicts)


def _demands_a_failure(rules: Keys) -> bool:
    return any(key in rules and "AC" not in rules.words(key) for key in ("required", "permitted"))


def _verdicts(names: list[str]) -> tuple[Verdict, ...]:
    found = (_BY_NAME.get(re.sub(r"[\s_-]", "", name.lower()), ()) for name in names)
    return tuple(dict.fromkeys(verdict for verdicts in found for verdict in verdicts))


def _matches(listed: Keys, pattern: str, name: str) -> bool:
    try:
        patterns = bracex.expand(pattern, limit=_MOST_PATTERNS)
    except (bracex.ExpansionLimitException, RecursionError):
        raise listed.refusal(pattern, f"has more patterns than the limit of {_MOST_PATTERNS:,}") from None
    parts = name.split("/")
    globs = (each.strip("/").split("/") for each in patterns)
    return any(len(glob) <= len(parts) and all(map(fnmatchcase, parts, glob)) for glob in globs)
