"""Sentences about integers: their ranges, their values and their sums."""

import re
from re import Match

from multi_lcb.validators.constraints import properties
from multi_lcb.validators.constraints.alphabets import read_choices
from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.lines import checks
from multi_lcb.validators.stdin.lines.formulas import read_existence, read_formula
from multi_lcb.validators.stdin.lines.rules import EACH, IS, SUBJECT, SUBJECTS, VALUE, Rule, Rules, listed
from multi_lcb.validators.stdin.lines.scope import StdinScope
from multi_lcb.validators.stdin.lines.strings import each_among

AT_MOST = r"(?:is at most|does not exceed|will not exceed|is (?:less than or equal to|not greater than))"

_ADJECTIVES = {
    "positive": "1 <= {}",
    "non-negative": "0 <= {}",
    "odd": "{} % 2 = 1",
    "even": "{} % 2 = 0",
    "three-digit": "100 <= {} <= 999",
    "two-digit": "10 <= {} <= 99",
}
_BETWEEN = rf"(?:between|from) (?P<least>{VALUE}) (?:and|to|through) (?P<most>{VALUE})(?:,? \(?inclusive\)?)?"
_KIND = (
    rf"(?:an? )?(?P<adjective>{'|'.join(_ADJECTIVES)}|different|distinct|prime)? ?(?:integers?|numbers?)?"
    rf"(?: {_BETWEEN}| (?:not greater than|not exceeding|at most|less than or equal to) "
    rf"(?P<up_to>{VALUE})"
    rf"| (?:greater than or equal to|not less than|at least) (?P<from>{VALUE})"
    r"| (?:such that|satisfying|with) (?P<formula>.+))?"
)
_EXCEPT = rf"(?:,? (?:except(?: for)?|other than) {SUBJECTS})?"
_NUMERIC = r"(?:numeric(?:al)? |given )?"


def _all_integers(match: Match[str], scope: StdinScope) -> list[Check]:
    """The parser sees to that. A field of characters is plainly not meant."""
    excepted = re.findall(r"\w+", "".join(re.findall(_EXCEPT, match[0])))
    scope.integers.update({name for name, term in scope.arguments.items() if not term.textual} - {*excepted})
    return []


def _kind_of_number(match: Match[str], scope: StdinScope) -> list[Check]:
    subjects, adjective = listed(match["subjects"]), match["adjective"]
    require(bool(adjective) or "integer" in match[0])
    found = read_formula(match["formula"], scope) if match["formula"] else []
    if adjective in ("different", "distinct"):
        found += all_different(subjects, scope)
    for subject in subjects:
        term = scope.subject(subject)
        require(not term.textual or bool(match["formula"]))
        if term.place:
            scope.integers.add(scope.shape_of(term).name)
        if adjective == "prime":
            found.append(properties.primes(term))
        formulas = [
            _ADJECTIVES.get(adjective),
            match["least"] and f"{match['least']} <= {{}} <= {match['most']}",
            match["from"] and f"{match['from']} <= {{}}",
            match["up_to"] and f"{{}} <= {match['up_to']}",
        ]
        for formula in filter(None, formulas):
            found += read_formula(formula.format(subject), scope)
    return found


def all_different(subjects: list[str], scope: StdinScope) -> list[Check]:
    """Of single values."""
    require(len(subjects) > 1 and not any(scope.subject(subject).axes for subject in subjects))
    pairs = (f"{one} != {other}" for at, one in enumerate(subjects) for other in subjects[at + 1 :])
    return [check for pair in pairs for check in read_formula(pair, scope)]


def _choices(match: Match[str], scope: StdinScope) -> list[Check]:
    terms = scope.subjects(match[1])
    choices = read_choices(match[2], textual=False)
    if all(term.textual for term in terms):  # digits with nothing between them
        return [each_among(term, frozenset(map(str, choices)), scope) for term in terms]
    require(not any(term.textual for term in terms))
    return [properties.among(term, choices) for term in terms]


def _digits(match: Match[str], scope: StdinScope) -> list[Check]:
    digits = frozenset(map(str, range(int(match[1]), int(match[3]) + 1)))
    term = scope.subject(match[2])
    require(term.textual)
    return [each_among(term, digits, scope)]


def _as_formula(template: str) -> Rule:
    return lambda match, scope: read_formula(match.expand(template), scope)


def _exists(template: str) -> Rule:
    return lambda match, scope: [read_existence(match.expand(template), scope)]


def _each_is_taken(match: Match[str], scope: StdinScope) -> list[Check]:
    return [read_existence(f"{match[3]} = {value}", scope) for value in re.findall(r"\d+", match[2])]


def _each_in_range_is_taken(match: Match[str], scope: StdinScope) -> list[Check]:
    extent = scope.quantifier.ranges.get(match["value"])
    require(extent is not None and extent.first.isdecimal())
    assert extent is not None
    times = {"once": 1, "twice": 2, "three times": 3}.get(match["times"])
    items = scope.whole(match["subject"]).items()
    require(match.groupdict().get("size") in (None, scope.shape_of(items).extents[0].last))
    return [checks.each_occurs(items, int(extent.first), scope.subject(extent.last), times)]


def _each_appears(match: Match[str], scope: StdinScope) -> list[Check]:
    times = {"once": 1, "twice": 2, "three times": 3}[match["times"]]
    items, last = scope.whole(match["subject"]).items(), scope.subject(match["last"])
    return [checks.each_occurs(items, int(match["first"]), last, times)]


_TIMES = "exactly (?P<times>once|twice|three times)"

RULES: Rules = [
    (
        rf"All (?:of )?(?:the )?{_NUMERIC}"
        r"(?:inputs?|(?:input )?(?:values|numbers)(?: (?:given )?in (?:the )?input)?)"
        rf"{_EXCEPT},? (?:are|is an) integers?{_EXCEPT}",
        _all_integers,
    ),
    (rf"{EACH}(?P<subjects>{SUBJECTS}|sum\(.+?\)) {IS} {_KIND}", _kind_of_number),
    (rf"{EACH}({SUBJECTS})(?: {IS} | in | ?= ?(?=-?\d+(?: or |,)))(.+)", _choices),
    (rf"(\d) <= ({SUBJECT}) <= (\d)", _digits),
    (rf"{EACH}({SUBJECT}) is (?:a multiple of|divisible by) ({VALUE})", _as_formula(r"\1 % (\2) = 0")),
    (
        rf"{EACH}({SUBJECT}) is (-?\d+) or an integer between ({VALUE}) and ({VALUE})(?:, inclusive)?",
        _as_formula(r"\1 = \2 or \3 <= \1 <= \4"),
    ),
    (
        rf"The (?:total length|sum of (?:the )?lengths) of (?:all )?({SUBJECT}) {AT_MOST} ({VALUE})",
        _as_formula(r"sum(|\1|) <= \2"),
    ),
    (rf"The sum of (?:all )?({SUBJECT}) {AT_MOST} ({VALUE})", _as_formula(r"sum(\1) <= \2")),
    (rf"{EACH}({SUBJECT}) is not (?:a multiple of|divisible by) ({VALUE})", _as_formula(r"\1 % (\2) != 0")),
    (r"(.+) for each [a-z] such that (.+)", _as_formula(r"If \2, then \1")),
    (r"There (?:is|exists)(?: an| at least one| some)? [a-z] (?:such that|with) (.+)", _exists(r"\1")),
    (rf"(\w+) (?:has|contains) at least one multiple of ({VALUE})", _exists(r"\1[i] % (\2) = 0")),
    (rf"For each ([a-z]) in \{{([\d, ]+)\}}, there exists some [a-z] with ({SUBJECT}) = \1", _each_is_taken),
    (rf"(?P<value>[a-z]) (?:occurs|appears) in (?P<subject>\w+) {_TIMES}", _each_in_range_is_taken),
    (
        r"there is (?:an integer )?1 <= j <= (?P<size>\w+) such that "
        r"(?P<subject>\w+)\[j\] ?= ?(?P<value>i)(?P<times>)",
        _each_in_range_is_taken,
    ),
    (
        rf"Each (?:integer from|of) (?P<first>\d)(?: through | to |, (?:\d, )*\.\.\. ?, )(?P<last>{VALUE}) "
        rf"(?:appears|occurs) {_TIMES} in (?P<subject>\w+)",
        _each_appears,
    ),
]
