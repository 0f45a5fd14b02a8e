"""Checks for lines in words. A pattern must match the whole line: a word left over can change its sense."""

import re
from collections.abc import Callable
from contextlib import suppress

from multi_lcb.validators.constraints import graphs, properties
from multi_lcb.validators.constraints.alphabets import read_alphabet, read_choices
from multi_lcb.validators.constraints.formulas import read_existence, read_formula
from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Scope, Term
from multi_lcb.validators.constraints.values import Check

_Rule = Callable[[re.Match[str], Scope], list[Check]]

_PREAMBLE = re.compile(
    r"(?:The (?:inputs?|test ?cases|tests) (?:is|are) generated (?:such|so|in (?:such )?a way)(?: that)?"
    r"|It(?: i|')s guaranteed that|For all i,?(?= \w+\[)|Both) ",
    re.IGNORECASE,
)
_SUBJECT = r"\w+(?:\[\w+\])*(?:\.length)?"
_SUBJECTS = rf"{_SUBJECT}(?:(?:, and|,| and) {_SUBJECT})*"
_MEMBERS = (
    r"(?:(?:value|element|integer|number|string|word|character|letter|coordinate|item|pair|point)s?|entries)"
)
_MEMBERS_OF = rf"(?:(?:all|each|every) )?(?:of )?(?:the )?{_MEMBERS} (?:in|of) (?:the )?(?:array |string )?"
_CELLS = r"integer|number|value|entries"
_IS = r"(?:is|are|will be)"
_CONSISTS = (
    r"(?:will )?(?:only )?"
    r"(?:consists?(?: only)? of|contains? only|only contains?|(?:is|are) (?:made up|composed) of)"
)
_DISTINCT = r"(?:pairwise )?(?:distinct|unique)"
_AT_MOST = (
    r"(?:(?:does|will) not exceed|(?:doesn't|won't) exceed|is at most|<="
    r"|is (?:less|smaller) than or equal(?: to)?)"
)
_COUNTS = {"one": 1, "two": 2, "three": 3, "once": 1, "twice": 2}
_COUNT = r"(at least|exactly) (one|two|three) ('.'|\d)"

# Sentences that are formulas in other words.
_FORMULAS = [
    (re.compile(pattern, re.IGNORECASE), formula)
    for pattern, formula in (
        (rf"({_SUBJECT}) is (?:an )?even(?: integer| number)?", r"\1 % 2 == 0"),
        (rf"({_SUBJECT}) is (?:an )?odd(?: integer| number)?", r"\1 % 2 == 1"),
        (rf"({_SUBJECT}) has (?:an )?even length", r"\1.length % 2 == 0"),
        (rf"({_SUBJECT}) has (?:an )?odd length", r"\1.length % 2 == 1"),
        (rf"({_SUBJECT}) is (?:divisible by|a multiple of) ({_SUBJECT})", r"\1 % \2 == 0"),
        (rf"({_SUBJECT}) divides ({_SUBJECT})", r"\2 % \1 == 0"),
        (rf"({_SUBJECT}) is (?:equal to )?(?:the character )?(-?\d+|'.'|\".\")", r"\1 == \2"),
        (rf"({_SUBJECT}) is in the range \[([^,]+), ([^,]+)\]", r"\2 <= \1 <= \3"),
        (
            rf"({_SUBJECT}) is either (-?\d+) or in the range \[([^,]+), ([^,]+)\]",
            r"\1 == \2 or \3 <= \1 <= \4",
        ),
        (rf"({_SUBJECT}) and ({_SUBJECT}) are (?:not equal|different)", r"\1 != \2"),
        (
            rf"the (?:total length|sum of (?:the )?lengths) of (?:all )?(?:{_MEMBERS_OF})?(\w+)(?:\[i\])? "
            rf"{_AT_MOST} (.+)",
            r"sum(\1[i].length) <= \2",
        ),
        (rf"({_SUBJECT}) and ({_SUBJECT}) have the same length", r"\1.length == \2.length"),
        (
            rf"(?:the )?(?:total )?sum of (?:all )?({_SUBJECT})(?: over all i)? {_AT_MOST} (.+)",
            r"sum(\1) <= \2",
        ),
        (r"(.+\[i \+ 1\].*) (?:where|for all|for) i (?:lies |is )?in the range \[0, n - 2\]", r"\1"),
    )
]
_RULES: list[tuple[re.Pattern[str], _Rule]] = []


def read_line(text: str, scope: Scope) -> list[Check]:
    """The checks of one constraint line. Raises UnreadableError."""
    if preamble := _PREAMBLE.match(text):
        text = text[preamble.end() :]
    with suppress(UnreadableError):
        return read_formula(text, scope)
    for pattern, formula in _FORMULAS:
        if match := pattern.fullmatch(text):
            with suppress(UnreadableError):
                return read_formula(match.expand(formula), scope)
    for pattern, rule in _RULES:
        if match := pattern.fullmatch(text):
            with suppress(UnreadableError):
                return rule(match, scope)
    raise UnreadableError


def _rule(*patterns: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.extend((re.compile(pattern, re.IGNORECASE | re.ASCII), rule) for pattern in patterns)
        return rule

    return register


@_rule(rf"({_SUBJECTS}) {_CONSISTS} (.+)", rf"{_MEMBERS_OF}({_SUBJECTS}) {_IS} (.+)")
def _allowed_parts(match: re.Match[str], scope: Scope) -> list[Check]:
    # The parts of one string or number are its characters: it need not equal any of them.
    return [_allowed(subject, match[2], whole=bool(subject.depth)) for subject in scope.read(match[1])]


@_rule(rf"(?:each )?({_SUBJECTS}) {_IS} (.+)")
def _allowed_values(match: re.Match[str], scope: Scope) -> list[Check]:
    return [_allowed(subject, match[2], whole=True) for subject in scope.read(match[1])]


def _allowed(subject: Term, phrase: str, *, whole: bool) -> Check:
    if subject.textual:
        with suppress(UnreadableError):
            return properties.within_alphabet(subject, read_alphabet(phrase))
    require(whole)
    return properties.among(subject, read_choices(phrase, textual=subject.textual))


@_rule(rf"({_SUBJECT}) (?:{_CONSISTS}|contains) (.+) and {_COUNT}")
def _alphabet_and_count(match: re.Match[str], scope: Scope) -> list[Check]:
    subject = scope.read_one(match[1])
    alphabet = read_alphabet(f"{match[2]} and {match[5]}")
    return [properties.within_alphabet(subject, alphabet), _counted(subject, *match.group(3, 4, 5))]


@_rule(rf"(\w+) {_CONSISTS} {_DISTINCT} (.+)")
def _distinct_characters(match: re.Match[str], scope: Scope) -> list[Check]:
    subject = scope.read_one(match[1])
    require(not subject.depth)
    return [
        properties.within_alphabet(subject, read_alphabet(match[2])),
        properties.distinct(subject.items()),
    ]


@_rule(rf"({_SUBJECT}) (?:contains|has) {_COUNT}")
def _contains(match: re.Match[str], scope: Scope) -> list[Check]:
    return [_counted(scope.read_one(match[1]), *match.group(2, 3, 4))]


@_rule(rf"there (?:is|are) {_COUNT} in (?:the )?({_SUBJECT})")
def _there_is(match: re.Match[str], scope: Scope) -> list[Check]:
    return [_counted(scope.read_one(match[4]), *match.group(1, 2, 3))]


@_rule(r"there (?:is|exists) at least one (?:index |element )?i (?:such that|where|for which) (.+)")
def _exists(match: re.Match[str], scope: Scope) -> list[Check]:
    return [read_existence(match[1], scope)]


@_rule(rf"(?:{_MEMBERS_OF})?({_SUBJECTS}) (?:have|consist of) the same number of digits")
def _same_digit_count(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.equally_many_digits(scope.read(match[1]))]


def _counted(subject: Term, bound: str, times: str, wanted: str) -> Check:
    require(not (subject.depth and subject.textual))
    value = int(wanted) if wanted.isdecimal() else wanted[1]
    return properties.occurrences(subject, value, _COUNTS[times.lower()], exactly=bound.lower() == "exactly")


@_rule(
    rf"{_MEMBERS_OF}({_SUBJECT}) {_IS} {_DISTINCT}",
    rf"({_SUBJECTS}) (?:{_CONSISTS}|contains?|has) {_DISTINCT} {_MEMBERS}",
    rf"each ({_SUBJECT}) is {_DISTINCT}",
    rf"each character occurs at most once in ({_SUBJECT})",
    rf"there are no (?:duplicates|(?:duplicate|repeated) {_MEMBERS}) in ({_SUBJECT})",
)
def _distinct_members(match: re.Match[str], scope: Scope) -> list[Check]:
    subjects = scope.read(match[1])
    # "The values of rows[i] are unique" may be about each row, so only a number is read as a column.
    require(all(subject.numeric or not subject.axes for subject in subjects))
    checks = [properties.distinct(subject if subject.axes else subject.items()) for subject in subjects]
    # The integers of a table are its cells, while its elements may be its rows.
    tables = [subject for subject in subjects if subject.depth > 1 and re.search(_CELLS, match[0])]
    return checks + [properties.perhaps(properties.distinct(table.leaves())) for table in tables]


@_rule(r"there are no (?:duplicate|repeated) (?:\w+ among the )?(\w+)")
def _no_repeats(match: re.Match[str], scope: Scope) -> list[Check]:
    rows = scope.read_one(match[1])
    checks = _distinct_members(match, scope)
    if rows.depth == 2 and not rows.textual and not re.search("points|coordinates|positions|cells", match[0]):
        # An edge may count as repeated when it is turned round, or has another weight.
        starts, ends = (rows.items().index(side) for side in (0, 1))
        checks.append(properties.perhaps(graphs.simple_graph(starts, ends, directed=False)))
    return checks


@_rule(rf"(?:all )?(?:the )?(?:given )?({_SUBJECT})(?:'s)? are {_DISTINCT}")
def _distinct_items(match: re.Match[str], scope: Scope) -> list[Check]:
    subject = scope.read_one(match[1])
    return [properties.distinct(subject if subject.axes else subject.items())]


@_rule(rf"(?:all )?(?:the )?(?:{_MEMBERS} )?[(\[]({_SUBJECTS})[)\]] (?:pairs )?are {_DISTINCT}")
def _distinct_tuples(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.distinct_together(scope.read(match[1]))]


@_rule(rf"({_SUBJECT}) contains {_DISTINCT} {_MEMBERS} in the range \[([^,]+), ([^,]+)\]")
def _distinct_in_range(match: re.Match[str], scope: Scope) -> list[Check]:
    in_range = read_formula(f"{match[2]} <= {match[1]}[i] <= {match[3]}", scope)
    return [*_distinct_members(match, scope), *in_range]


@_rule(rf"each {_MEMBERS} in (\w+) (?:appears|occurs) (?:either once or|at most) (once|twice)")
def _few_repeats(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.distinct(scope.read_one(match[1]).items(), _COUNTS[match[2].lower()])]


@_rule(
    rf"({_SUBJECTS}) {_IS} (?:sorted in (?:an? )?)?(strictly )?"
    r"((?:non-?)?(?:increasing|ascending|decreasing|descending))(?: order)?"
    rf"(?: (?:of|by) ({_SUBJECT}))?"
)
def _sorted(match: re.Match[str], scope: Scope) -> list[Check]:
    subjects = scope.read(match[1])
    require(not any(subject.axes for subject in subjects))
    keys = [scope.read_one(match[4])] if match[4] else [subject.items() for subject in subjects]
    descending = bool(re.match(r"de|non-?[ia]", match[3], re.IGNORECASE))
    # Statements say "increasing" for both kinds, so ties pass unless it says "strictly".
    strictly = True if match[2] else False if match[3].lower().startswith("non") else None
    return [properties.ordered(key, descending=descending, strictly=strictly) for key in keys]


@_rule(
    rf"({_SUBJECTS}) (?:(?:do|does|will)(?: not|n't) (?:have|contain)|(?:has|have|contains?) no)"
    r"(?: any)? leading zero(?:e?s)?(?: except for (?:the )?(?:zero|0) itself)?"
)
def _no_leading_zeros(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.no_leading_zeros(subject) for subject in scope.read(match[1])]


@_rule(
    r"(\w+) is a permutation(?: of (?:all )?(?:the )?(?:integers |numbers )?(?:from |in the range )?"
    r"\[?([01])(?: to |, ?\.\.\., ?|, 2, \.\.\., |, 1, \.\.\., |, |\.\.)n(?: - 1)?\]?)?"
)
def _permutation(match: re.Match[str], scope: Scope) -> list[Check]:
    firsts = [int(match[2])] if match[2] else [0, 1]
    return [properties.permutation(scope.read_one(match[1]), firsts)]


@_rule(r"(\w+) is (?:a permutation|an anagram) of (\w+)")
def _rearrangement(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.rearrangement(scope.read_one(match[1]), scope.read_one(match[2]))]


@_rule(r"(\w+) (?:is|appears as) a subsequence (?:of|in) (\w+)")
def _subsequence(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.subsequence(scope.read_one(match[1]), scope.read_one(match[2]))]


@_rule(rf"(?:the )?(?:given )?({_SUBJECTS}) (?:represents?|forms?) (?:a )?(?:valid )?trees?")
def _trees(match: re.Match[str], scope: Scope) -> list[Check]:
    return [graphs.tree_in_list(subject) for subject in scope.read(match[1])]


@_rule(rf"({_SUBJECT}) is (?:a )?prime(?: number)?")
def _primes(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.primes(scope.read_one(match[1]))]


@_rule(rf"({_SUBJECT}) (?:is a power|{_CONSISTS} (?:non-negative )?powers) of (?:two|2)")
def _powers_of_two(match: re.Match[str], scope: Scope) -> list[Check]:
    return [properties.powers_of_two(scope.read_one(match[1]))]
