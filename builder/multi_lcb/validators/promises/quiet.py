"""Promises made by one word where the input is introduced: "an array of distinct integers", "a tree"."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from multi_lcb.validators.constraints import properties
from multi_lcb.validators.constraints.properties import Property, require
from multi_lcb.validators.constraints.relations import Relation
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Term, apply, constant
from multi_lcb.validators.constraints.values import Check, Each
from multi_lcb.validators.constraints.vetting import examples_fit
from multi_lcb.validators.promises.statement import Statement

_INTRODUCES = re.compile(
    r"\b(?:given|there (?:is|are|exists?)|(?:you|we) have(?! to)|has an?(?! even| odd))\b", re.IGNORECASE
)
_DESCRIBES = re.compile(r"(?:Here, |Note that )?(?i:all|the|these|no two)(?: \S+){1,4} (?:is|are) ")
_ASIDE = re.compile(r"^- |\\equiv|\\pmod")
"""An item in a list of conditions, or what a fraction is modulo a prime."""
_ASKS = re.compile(
    r"\b(?:return|find|determine|print|count|check|compute|calculate|how many|your task|if|whether|when"
    r"|choose|select|consider|is called|is said|we (?:call|say)|define[sd]?|must|should|want|need)\b",
    re.IGNORECASE,
)
"""From here on, a sentence is about the answer or an operation, not about the input."""
_THE_INPUT = re.compile(r"\b(?:[Tt]he|[Aa]ll) (?:array|string|graph|sequence|input|values|elements)\b")
_ARTICLE = re.compile(r"\b[Aa] (?!(?:of|is|are|and|with|that|in|has|\w+ing (?:of|only))\b)(?=\w)")
_NEXT_THING = re.compile(r"(?:,| and|, and|, along with|, as well as) (?:an?|two|three|another|the) ")


@dataclass(frozen=True)
class _Mention:
    word: str
    subjects: list[Term]
    """The arguments that the word is nearest to."""
    statement: Statement
    known: Sequence[Check]

    def has(self, *kinds: str) -> bool:
        """Whether such a check is about a list among the subjects, or about any if none is named."""
        lists = {term.place.argument for term in self.subjects if term.place and not term.numeric}
        return any(
            term.place and (not lists or term.place.argument in lists)
            for check in self.known
            if isinstance(check, Property) and check.kind in kinds
            for term in check.subjects
        )


def quiet_promises(sentence: str, statement: Statement, known: Sequence[Check]) -> list[Check]:
    """The checks that its words add to the `known` ones. Raises UnreadableError."""
    about_input = _ASKS.split(sentence)[0]
    names = list(statement.scope.arguments)
    described = _DESCRIBES.match(about_input)
    if described and not _INTRODUCES.search(about_input):
        # Only what it is said to be counts, and only if it is said of the input.
        subject, predicate = described[0], about_input[described.end() :]
        if not _named(subject, names) and not _THE_INPUT.search(subject):
            return []
        about_input = " ".join([*_named(subject, names), *predicate.split()[:3]])
    elif _ASIDE.search(about_input) or not _INTRODUCES.search(about_input):
        return []
    checks: list[Check] = []
    for phrase in _NEXT_THING.split(about_input):
        for pattern, reader in _WORDS:
            for match in pattern.finditer(phrase):
                near = _named(phrase[match.end() :], names) or _named(phrase[: match.start()], names)[-1:]
                terms = [statement.scope.arguments[name] for name in near]
                lists = [statement.scope.arguments[name] for name in _named(phrase, names)]
                subjects = (
                    terms if reader is _number_word else [term for term in lists if not term.numeric] or terms
                )
                checks += reader(_Mention(match[0].lower(), subjects, statement, [*known, *checks]))
    return checks


def _named(text: str, names: Sequence[str]) -> list[str]:
    words = re.findall(r"\w+", _ARTICLE.sub("", text))
    return [word for word in dict.fromkeys(words) if word in names]


def _kept(mention: _Mention, make: Callable[[Term], Check]) -> list[Check]:
    """The checks on those subjects that the examples allow it for. Of the others it cannot be meant."""
    checks = []
    for subject in mention.subjects:
        with suppress(UnreadableError):
            check = make(subject)
            checks += [check] if examples_fit([check], mention.statement.examples) else []
    return checks


def _number_word(mention: _Mention) -> list[Check]:
    """Keeping to these costs little, so every name near the word does, or with none, every argument."""

    def make(subject: Term) -> Check:
        number = subject.leaves()
        require(number.numeric)
        if mention.word == "prime":
            return properties.primes(number)
        if mention.word.startswith(("odd", "even")):
            return Relation(
                apply("%", [number, constant(2)]), "==", constant(int(mention.word.startswith("odd")))
            )
        return Relation(
            number, {"positive": ">", "non-negative": ">=", "non-zero": "!="}[mention.word], constant(0)
        )

    everything = list(mention.statement.scope.arguments.values())
    return _kept(replace(mention, subjects=mention.subjects or everything), make)


def _parity_of_length(mention: _Mention) -> list[Check]:
    def make(subject: Term) -> Check:
        return Relation(
            apply("%", [subject.length(), constant(2)]), "==", constant(int("odd" in mention.word))
        )

    return _at_least_one(_kept(mention, make))


def _same_length(mention: _Mention) -> list[Check]:
    """Of every two lists that the examples allow it for, since the names may be far from the words."""
    lists = [term for term in mention.statement.scope.arguments.values() if not term.numeric]
    ties = [
        Relation(one.length(), "==", other.length()) for at, one in enumerate(lists) for other in lists[:at]
    ]
    return [tie for tie in ties if examples_fit([tie], mention.statement.examples)]


def _binary(mention: _Mention) -> list[Check]:
    def make(subject: Term) -> Check:
        if subject.textual:
            return properties.within_alphabet(subject, frozenset("01"))
        require(bool(subject.depth))
        return properties.among(subject, frozenset((0, 1)))

    return _at_least_one(_kept(mention, make))


def _permutation(mention: _Mention) -> list[Check]:
    if mention.has("permutation", "rearrangement"):
        return []
    return _at_least_one(_kept(mention, lambda subject: properties.permutation(subject, (0, 1))))


def _sorted(mention: _Mention) -> list[Check]:
    if mention.has("ascending", "descending") or _orders_neighbours(mention.known, ("<", "<=", ">", ">=")):
        return []
    descending = bool(re.match("de|non-?in", mention.word))
    strictly = False if mention.word.startswith("non") else None
    found = _kept(
        mention, lambda each: properties.ordered(each.items(), descending=descending, strictly=strictly)
    )
    return _at_least_one(found)


def _orders_neighbours(checks: Sequence[Check], symbols: tuple[str, ...]) -> bool:
    """As `a[i] < a[i + 1]` does."""
    return any(
        isinstance(step, Each) and step.skip
        for check in checks
        if isinstance(check, Relation) and check.symbol in symbols
        for side in (check.left, check.right)
        for step in (side.place.steps if side.place else ())
    )


def _distinct(mention: _Mention) -> list[Check]:
    without_ties = [check for check in mention.known if isinstance(check, Property) and check.strictly]
    if (
        mention.has("distinct", "distinct across", "permutation")
        or replace(mention, known=without_ties).has("ascending", "descending")
        or _orders_neighbours(mention.known, ("<", ">"))
    ):
        return []
    lists = [subject for subject in mention.subjects if not subject.numeric]
    if not lists and len(mention.subjects) == 2:
        unequal = Relation(mention.subjects[0], "!=", mention.subjects[1])
        require(examples_fit([unequal], mention.statement.examples))
        return [unequal]
    require(len(lists) == 1)
    cells = _kept(mention, lambda subject: properties.distinct(subject.leaves()))
    return cells or _at_least_one(_kept(mention, lambda subject: properties.distinct(subject.items())))


def _stated(*kinds: str, line: str | None = None) -> Callable[[_Mention], list[Check]]:
    """A constraint must say it too, unless the reader understands `line`."""

    def read(mention: _Mention) -> list[Check]:
        if mention.has(*kinds):
            return []
        require(line is not None)
        checks = mention.statement.read_line(line or "")
        require(examples_fit(checks, mention.statement.examples))
        return checks

    return read


def _tree(mention: _Mention) -> list[Check]:
    """Parents that come before their children, as in `P[i] < i`, always make one."""
    bounds = [check.right for check in mention.known if isinstance(check, Relation) and "<" in check.symbol]
    if any(term.operator == "position" for bound in bounds for term in (bound, *bound.operands)):
        return []
    return _stated("tree", line="The given graph is a tree")(mention)


def _at_least_one(checks: list[Check]) -> list[Check]:
    require(bool(checks))
    return checks


_WORDS = [
    (re.compile(rf"(?<![\w-])(?:{pattern})\b", re.IGNORECASE), reader)
    for pattern, reader in (
        (r"positive|non-negative|non-zero|prime|(?:odd|even)(?= (?:integer|number)|\W*$)", _number_word),
        (r"(?:odd|even)[ -](?:length|size)", _parity_of_length),
        (r"(?:same|equal) (?:length|size)", _same_length),
        (r"binary(?! tree)|boolean", _binary),
        (
            r"distinct|unique|different(?= (?:integers|numbers|values|positions|points))|no duplicates?",
            _distinct,
        ),
        (r"permutations?|anagram", _permutation),
        (r"subsequence", _stated("subsequence")),
        (
            r"sorted|(?:non-?)?(?:increasing|decreasing|ascending|descending)",
            _sorted,
        ),
        (r"trees?", _tree),
        (r"simple(?=,? (?:\w+,? ){0,3}graphs?)", _stated("simple", "tree", line="The given graph is simple")),
        (
            r"connected(?=,? (?:\w+,? ){0,3}graphs?|\W*$)",
            _stated("connected", "tree", line="The given graph is connected"),
        ),
        (r"(?:exactly|at least) (?:one|two|once|twice)", _stated("occurs", "permutation")),
        (
            r"valid|non-?overlapping|disjoint|(?:do|does) not (?:overlap|intersect)|palindromes?|acyclic"
            r"|bipartite|convex|symmetric|forest|binary tree|balanced|no (?:two|three)"
            r"|(?:correct|regular) (?:parenthes|bracket)\w+",
            _stated(),
        ),
    )
]
