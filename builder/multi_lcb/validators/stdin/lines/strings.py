"""Sentences about strings and characters, which statements write without quotes."""

import re
from contextlib import suppress
from re import Match

from multi_lcb.validators.constraints import alphabets, properties
from multi_lcb.validators.constraints.derived import count_of
from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.relations import Relation
from multi_lcb.validators.constraints.rows import within_rows
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Term
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.lines import checks
from multi_lcb.validators.stdin.lines.formulas import read_formula
from multi_lcb.validators.stdin.lines.rules import (
    COUNT,
    EACH,
    IS,
    NUMBERS,
    SUBJECT,
    SUBJECTS,
    VALUE,
    Rules,
    listed,
)
from multi_lcb.validators.stdin.lines.scope import StdinScope

_RANGE = (
    rf"(?:(?:between |from )?(?P<least>{VALUE}) (?:and|to) (?P<most>{VALUE})(?:,? \(?inclusive\)?)?"
    rf"|at least (?P<from>{VALUE})(?: and at most (?P<to>{VALUE}))?"
    rf"|at most (?P<up_to>{VALUE})|(?P<exactly>{VALUE}))"
)
_LENGTHS = [
    re.compile(pattern)
    for pattern in (
        rf",? (?:(?:of|with|having) (?:an? )?lengths?(?: of)?|whose lengths? (?:is|are)) "
        rf"{_RANGE}(?: each)?(?=,| [a-z]|$)",
        rf"\blength[- ](?P<exactly>{VALUE}) (?=string)",
        r"\b(?P<exactly>\w+)-character (?=string)",
    )
]
_STRING = re.compile(
    r"(?:an? )?(?P<filled>non-?empty )?(?P<case>(?:lower|upper)case English )?strings?,?"
    r"(?: (?:(?:each )?consisting(?: only)? of|of|where each character is) (?P<alphabet>.+?),?)?"
)
_LONE_CHARACTER = re.compile(r"(?<!\S)([^\s'])(?=,?(?: |$))")
_AMOUNTS = {"exactly": "==", "at least": ">=", "at most": "<="}
_AMOUNT = rf"(?P<bound>[Ee]xactly|[Aa]t least|[Aa]t most) (?P<times>{COUNT})"
_COUNTS = rf"{COUNT} \Ss?(?:(?:, and|,| and) {COUNT} \Ss?)+"
_COUNTED = re.compile(rf"({COUNT}) (\S)s?(?=,| and |$)")
_WANTED = r"(?:occurrences? of )?(?P<wanted>\S)(?:'?s)?"
_CELL = r"(?P<subject>\w+)\[i\](?:\[j\])?"


def read_alphabet(phrase: str) -> frozenset[str]:
    phrase = re.sub(r" \(representing [^()]*\)|\ban? (?=lower|upper|digit|English)", "", phrase)
    phrase = re.sub(r"(?<=^\S),(?=\S)|(?<=[, ]\S),(?=\S)", ", ", phrase.replace("Latin", "English"))
    return alphabets.read_alphabet(_LONE_CHARACTER.sub(r"'\1'", phrase))


def _lengths(subject: str, match: Match[str], scope: StdinScope) -> list[Check]:
    found = match.groupdict()
    bounds = [
        f"{found[group]} {sign} |{subject}|"
        for sign, groups in (("<=", ("least", "from")), (">=", ("most", "to", "up_to")))
        for group in groups
        if found.get(group)
    ]
    require(scope.subject(subject).textual)
    return read_formula(" and ".join(bounds) or f"|{subject}| = {found['exactly']}", scope)


def _string(match: Match[str], scope: StdinScope) -> list[Check]:
    rest, subjects, found = match[2], listed(match[1]), []
    for pattern in _LENGTHS:
        if length := pattern.search(rest):
            found += [check for subject in subjects for check in _lengths(subject, length, scope)]
            rest = rest[: length.start()] + rest[length.end() :]
    string = _STRING.fullmatch(rest)
    if string is None:
        raise UnreadableError
    for subject in subjects:
        require(scope.subject(subject).textual)
        if string["filled"]:
            found += read_formula(f"1 <= |{subject}|", scope)
        for phrase in filter(None, string.group("case", "alphabet")):
            counts = _COUNTED.findall(phrase) if re.fullmatch(_COUNTS, phrase) else []
            alphabet = frozenset(wanted for _, wanted in counts) or read_alphabet(phrase)
            found.append(properties.within_alphabet(scope.subject(subject), alphabet))
            found += [
                _counted(scope.subject(subject), each, "exactly", times, scope) for times, each in counts
            ]
    return found


def _length(match: Match[str], scope: StdinScope) -> list[Check]:
    subjects = listed(match["subjects"])
    found = read_formula(" = ".join(f"|{subject}|" for subject in subjects), scope) if match["equal"] else []
    for subject in subjects:
        if match["parity"]:
            found += read_formula(f"|{subject}| % 2 = {int(match['parity'] == 'odd')}", scope)
        if match["range"]:
            found += _lengths(subject, match, scope)
    require(bool(found))
    return found


def _consists(match: Match[str], scope: StdinScope) -> list[Check]:
    return [properties.within_alphabet(each, read_alphabet(match[2])) for each in scope.subjects(match[1])]


def _grid(match: Match[str], scope: StdinScope) -> list[Check]:
    sizes = read_formula(f"{match[1]}.length = {match[2]} and |{match[1]}[i]| = {match[3]}", scope)
    return [*sizes, properties.within_alphabet(scope.whole(match[1]), read_alphabet(match[4]))]


def one_of(subject: str, phrase: str, scope: StdinScope) -> list[Check]:
    """A character of a class, or one of some characters or words."""
    term = scope.subject(subject)
    require(term.textual and not term.depth)
    with suppress(UnreadableError):
        return [each_among(term, read_alphabet(phrase), scope)]
    words = re.split(r",? (?:and|or) |, ?", re.sub("^(?:either|one of) ", "", phrase))
    require(len(words) > 1 and all(map(str.isalnum, words)) and _is_token(term, scope))
    return [properties.among(term, frozenset(words))]


def each_among(term: Term, characters: frozenset[str], scope: StdinScope) -> Check:
    """What is said of every character of some strings is their alphabet."""
    if term.place and len(term.axes) == len(term.place.steps) and not _is_token(term, scope):
        return properties.within_alphabet(scope.arguments[scope.shape_of(term).name], characters)
    return properties.among(term, characters)


def _is_token(term: Term, scope: StdinScope) -> bool:
    """A whole string of the input, rather than a character in one."""
    return term.place is None or len(term.place.steps) <= scope.shape_of(term).depth


def _one_of(match: Match[str], scope: StdinScope) -> list[Check]:
    return [check for subject in listed(match[1]) for check in one_of(subject, match[2], scope)]


def _is_character(match: Match[str], scope: StdinScope) -> list[Check]:
    sign = "=" if match[2].strip() in ("=", "is", "are") else "!="
    return read_formula(" and ".join(f"{subject} {sign} '{match[3]}'" for subject in listed(match[1])), scope)


def _either_character(match: Match[str], scope: StdinScope) -> list[Check]:
    return one_of(match[1], f"{match[2]} or {match[3]}", scope)


def _counted(subject: Term, wanted: str, bound: str, times: str, scope: StdinScope) -> Check:
    sign = _AMOUNTS[bound.lower()]
    value = wanted if subject.textual else int(wanted) if wanted.isdecimal() else None
    if value is None:
        raise UnreadableError
    if sign != "<=" and (times in NUMBERS or times.isdecimal()):
        number = NUMBERS.get(times) or int(times)

        def occurs(whole: Term) -> Check:
            return properties.occurrences(whole, value, number, exactly=sign == "==")

        return within_rows(subject, occurs) if subject.axes else occurs(subject)
    require(not subject.axes)
    items = subject.leaves().items() if subject.textual else subject.leaves()
    limit = scope.subject(str(NUMBERS.get(times, times)))
    return Relation(count_of(items, value), sign, limit, shown=(True, limit.place is not None))


def _contains(match: Match[str], scope: StdinScope) -> list[Check]:
    text = match["subject"]
    subject = scope.subject(text) if "[" in text else scope.whole(text)
    return [_counted(subject, match["wanted"], match["bound"], match["times"], scope)]


def _contains_each(match: Match[str], scope: StdinScope) -> list[Check]:
    subject = scope.whole(match["subject"])
    bound = "exactly" if "exactly" in match[0] else "at least"
    return [_counted(subject, each, bound, "1", scope) for each in sorted(read_alphabet(match["wanted"]))]


def _made_of_counts(match: Match[str], scope: StdinScope) -> list[Check]:
    counts = _COUNTED.findall(match[2])
    return [_counted(scope.whole(match[1]), wanted, "exactly", times, scope) for times, wanted in counts]


def _rearranged(match: Match[str], scope: StdinScope) -> list[Check]:
    subject, letters = scope.subject(match[1]), frozenset(match[2])
    require(len(letters) == len(match[2]) and not subject.axes)
    length = read_formula(f"|{match[1]}| = {len(letters)}", scope)
    return [*length, properties.within_alphabet(subject, letters), properties.distinct(subject.items())]


def _first_character(match: Match[str], scope: StdinScope) -> list[Check]:
    if match[2] and match[3] == "0":
        return read_formula(f"{match[1]}[1] != '0'", scope)
    require(not match[2])
    return one_of(f"{match[1]}[1]", match[3], scope)


def _later_characters(match: Match[str], scope: StdinScope) -> list[Check]:
    return [checks.within_alphabet_after_first(scope.subject(match[1]), read_alphabet(match[2]))]


def _affix(match: Match[str], scope: StdinScope) -> list[Check]:
    subject = scope.subject(match[1])
    return [checks.affix(subject, match[4], at_end=match[3] == "end", wanted=not match[2])]


RULES: Rules = [
    (rf"{EACH}({SUBJECTS}) {IS} (.*\bstrings?\b.*)", _string),
    (
        rf"The lengths? of (?:each )?(?P<subjects>{SUBJECTS}) {IS}(?P<equal> equal(?: and)?)?"
        rf"(?: an (?P<parity>odd|even) number)?(?P<range> {_RANGE})?",
        _length,
    ),
    (rf"{EACH}({SUBJECTS}) (?:each )?consists?(?: only)? of (.+)", _consists),
    (rf"Each character (?:of|in) ({SUBJECTS}) is (.+)", _consists),
    (rf"(\w+) is a grid with ({VALUE}) rows and ({VALUE}) columns consisting of (.+)", _grid),
    (rf"({SUBJECTS})( ?!?= ?| (?:is|are)(?: not)? )(\S)", _is_character),
    (rf"({SUBJECT}) ?= ?(\S) or \1 ?= ?(\S)", _either_character),
    (rf"{EACH}({SUBJECTS}) {IS} (.+)", _one_of),
    (rf"(?P<subject>{SUBJECT}) (?:contains|has) {_AMOUNT} {_WANTED}", _contains),
    (rf"[Tt]here (?:is|are) {_AMOUNT} {_WANTED} in (?P<subject>{SUBJECT})", _contains),
    (rf"{_AMOUNT} pairs? \(i, ?j\) satisf(?:y|ies) {_CELL} ?= ?(?P<wanted>\S)", _contains),
    (
        rf"There (?:is|are) {_AMOUNT} (?:pairs? )?\(i, ?j\) (?:such that|where) {_CELL} ?= ?(?P<wanted>\S)",
        _contains,
    ),
    (
        rf"There (?:is|are) {_AMOUNT} pairs? \(i, ?j\) where the j-th character of {_CELL} is (?P<wanted>\S)",
        _contains,
    ),
    (r"There (?:is|exists)(?: an)? i such that (?P<subject>\w+)\[i\] ?= ?(?P<wanted>\S)", _contains_each),
    (r"(?P<subject>\w+) contains all of (?P<wanted>.+)", _contains_each),
    (
        rf"Each of (?P<wanted>.+) (?:exists|appears|occurs) exactly once in (?P<subject>{SUBJECT})",
        _contains_each,
    ),
    (rf"(\w+) contains ({_COUNTS})", _made_of_counts),
    (r"(\w+) is a permutation of ([A-Za-z]{3,})", _rearranged),
    (r"The first character of (\w+) is (not )?(.+)", _first_character),
    (r"The second and subsequent characters of (\w+) are (.+)", _later_characters),
    (rf"({SUBJECT}) (does not )?(end|start|begin)s? with (\d+|\S)", _affix),
]
