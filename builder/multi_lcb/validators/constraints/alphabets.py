"""Read a list of what is allowed: `lowercase English letters, digits and '?'`, or `0, 1 or 2`."""

import re
import string

from multi_lcb.validators.constraints.syntax import UnreadableError

_QUOTED = r"""'[^']*'|"[^"]*\""""
_RANGE = re.compile(
    r"""(?:from )?(?:['"](\w)['"] ?(?:to|through|-) ?['"](\w)['"]|\b(\w)-(\w)\b|\b(\d) to (\d)\b)""", re.ASCII
)
_FROM_STRING = re.compile(
    r'characters?(?::| from| in| of)(?: the string)? "([^"]{2,})"(?!,? (?:and |or )?")'
    r"(?: \(excluding the quotes\))?"
)
_BARE_PUNCTUATION = re.compile(r"(?<!\S)[-():](?![^\s,])|\(\)|, ?,|(?:\band|\bor|,)$")
"""Punctuation that may be a member of the list rather than part of the sentence."""
_ALREADY_READ = "\0"
_FILLER = frozenset(
    (
        "a",
        "an",
        "and",
        "both",
        "case",
        "character",
        "characters",
        "either",
        "in",
        "of",
        "one",
        "only",
        "or",
        "the",
        "following",
        "special",
        "inclusive",
    )
)
_LETTER_WORDS = frozenset(("letter", "letters", "alphabet", "alphabets", "english"))
_CLASSES = {
    "lowercase": string.ascii_lowercase,
    "lower": string.ascii_lowercase,
    "uppercase": string.ascii_uppercase,
    "upper": string.ascii_uppercase,
    "digit": string.digits,
    "digits": string.digits,
    "numeric": string.digits,
    "space": " ",
    "spaces": " ",
}
_CASES = frozenset(("lowercase", "lower", "uppercase", "upper"))


def read_alphabet(text: str) -> frozenset[str]:
    """The characters that a phrase allows. One word that we do not know makes it unreadable."""
    allowed = {character for listed in _FROM_STRING.findall(text) for character in listed}
    text = re.sub(r"(?<='\w')s\b", "", _FROM_STRING.sub(_ALREADY_READ, text))  # '0's and '1's
    ranged = _characters_in_ranges(text)
    text = _RANGE.sub(_ALREADY_READ, text)
    quoted = [item[1:-1] for item in re.findall(_QUOTED, text)]
    rest = re.sub(_QUOTED, _ALREADY_READ, text).lower()
    words = set(re.findall(rf"[^\s,:(){_ALREADY_READ}-]+", rest)) - _FILLER
    numerals = words & set(string.digits)
    unknown = words - numerals - _LETTER_WORDS - _CLASSES.keys()
    if unknown or _BARE_PUNCTUATION.search(rest) or any(len(item) != 1 for item in quoted):
        raise UnreadableError
    classes = {_CLASSES[word] for word in words & _CLASSES.keys()}
    # "the letters 'E' and 'L'" names no class, while "letters and '?'" does.
    if words & _LETTER_WORDS and not words & _CASES and not re.search(r"letters?:? ['\"][A-Za-z]", text):
        classes.add(string.ascii_letters)
    if re.search(r"digits:? ['\"][0-9]", text):
        classes.discard(string.digits)
    # "digits from '1' to '9'" narrows its class.
    whole_classes = [members for members in classes if ranged.isdisjoint(members)]
    allowed.update(quoted, numerals, ranged, *whole_classes)
    if not allowed or ("special" in rest and all(map(str.isalnum, allowed))):
        raise UnreadableError
    return frozenset(allowed)


def read_choices(text: str, *, textual: bool) -> frozenset[int | str]:
    """The whole values that a phrase lists: integers, quoted strings or WORDS in capitals."""
    text = re.sub(r"^(?:(?:either|one of|only|the|values?|strings?|integers?|following):? )+", "", text)
    item = rf"{_QUOTED}|\b[A-Z]+\b" if textual else r"-?\b\d+(?:'?s)?"
    other_words = re.findall(r"[^\s,{}\[\]]+", re.sub(item, " ", text))
    if any(word not in ("and", "or") for word in other_words):
        raise UnreadableError
    found = re.findall(item, text)
    if not found or (not textual and re.search(r"\d-|^\[[^,]*,[^,]*$", text)):  # 1-5 and [1, 5] are ranges
        raise UnreadableError
    if textual:
        return frozenset(choice[1:-1] if choice[0] in "'\"" else choice for choice in found)
    return frozenset(int(choice.rstrip("'s")) for choice in found)


def _characters_in_ranges(text: str) -> set[str]:
    characters: set[str] = set()
    for match in _RANGE.finditer(text):
        first, last = (group for group in match.groups() if group)
        characters.update(chr(code) for code in range(ord(first), ord(last) + 1))
    return characters
