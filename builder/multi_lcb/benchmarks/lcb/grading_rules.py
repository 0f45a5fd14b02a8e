"""How the `corrected` score grades a task: what its statement says, overridden by its erratum."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from multi_lcb.benchmarks.lcb.errata import ABSOLUTE, ANY_ORDER, TOKENS, Erratum
from multi_lcb.model.graders import FLOAT_TOLERANCE, Checker
from multi_lcb.model.signature import Signature

_LONGEST_QUOTE = 200


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")
_GIVE = r"\b(?:print|output|return)(?:s|ed|ing)?\b"

# LeetCode hides this sentence from people, to catch answers that a model wrote.
_PLANTED = _any_of(r"\bcreate (?:the|a) variable (?:named|called) \w+ to store\b")
_INTERACTIVE = _any_of(r"\binteractive (?:problem|task)\b", r"\b(?:problem|task) is interactive\b")
_ABOUT_ERROR = _any_of(
    r"\b(?:absolute|relative) difference\b.*\b(?:true|actual|correct) (?:answer|value)\b",
    r"\b(?:absolute|relative) (?:\w+ ){0,2}errors?\b",
    r"\b(?:answer|output|result|value)s?\b.*\bwithin\b.*\b(?:accepted|correct)\b",
    r"\b(?:error|tolerance|precision|accuracy) (?:of|is|up to|at most|(?:must|should|does) not exceed)\b",
)
_SMALL_NUMBER = re.compile(
    r"(?:(?P<factor>\d(?:\.\d+)?) *(?:\\times|\\cdot|\*|\u00d7) *)?"
    r"10 *(?:\^|\*\*)[ {(]*[-\u2212] *(?P<power>\d\d?)"
    r"|(?P<plain>\b\d(?:\.\d+)?[eE]-\d\d?|\b0\.0+[1-9]\d*)"
)
_FREE_CASE = _any_of(
    r"\b(?:judge|checker|output|answer|comparison)s? (?:is|are) (?:case.insensitive|not case.sensitive)",
    rf"{_GIVE}.*\bin (?:any|either) (?:letter )?case\b",
    r"\b(?:may|can) (?:print|output) .*\bin (?:either )?upper[- ]?(?:case)? or lower[- ]?case",
    r"\bcase (?:of the (?:answer|output) )?(?:does not|doesn't) matter",
)
_IN_ANY_ORDER = r"\bin (?:any|(?:an )?arbitrary|whatever|no particular) order\b"
_FREE_ORDER = _any_of(
    rf"{_GIVE}.*{_IN_ANY_ORDER}",
    rf"\b(?:answer|result)s? (?:\w+ )?(?:may|can) be (?:\w+ )?{_IN_ANY_ORDER}",
    r"\border (?:of|in) (?:\w+ ){0,4}(?:output|answer|result)s? (?:\w+ )?(?:does not|doesn't) matter",
)
# "Print the best score when you play the cards in any order" may well be about the cards.
_AMBIGUOUS_ORDER = _any_of(
    rf"{_GIVE}.*\b(?:if|when|by|after|using|(?:can|may)(?! be (?:in|returned|printed|output)\b))\b"
    rf"[^,]*{_IN_ANY_ORDER}"
)
_SEVERAL_ANSWERS = _any_of(
    rf"{_GIVE} (?:any(?! order)|either)\b",
    r"\bany (?:one )?(?:of them|of these|such \w+|valid \w+|\w+ that satisfies .*) (?:is|will be) "
    r"(?:accepted|acceptable|considered|judged|correct)",
    r"\bany (?:one|answer|solution) (?:is|will be) (?:accepted|acceptable|considered|judged|correct)",
    r"\b(?:print|output|find|show|present|construct|return) one\b(?! (?:line|integer|number|string)\b)",
    r"\b(?:print|output) (?:such (?:an? )?\w+|a (?:solution|way)\b|an? \w+ (?:\w+ )?that satisfies)",
    r"^(?:find|construct) an? (?:\w+ ){1,4}such that\b",
    r"\b(?:other|following) (?:\w+ )?(?:output|answer|solution)s? .*\balso\b.*\b(?:correct|accepted)\b",
    r"\bother (?:acceptable|valid|correct) (?:output|answer|solution)s\b",
)


@dataclass(frozen=True)
class GradingRules:
    checker: Checker
    corrections: tuple[str, ...]
    """Each way in which the comparison differs from plain tokens, with its reason."""
    ungradable_reason: str | None
    excluded: Mapping[int, str]
    """Test indices that the erratum leaves out, each with its reason."""
    restored: frozenset[int]
    """Test indices that it keeps, whatever the checks of their input say."""
    needs_review: str | None
    """Why a maintainer should read the statement, if no erratum settles it."""


@dataclass(frozen=True)
class _Tolerance:
    size: float | None = None
    absolute: bool = False
    reason: str | None = None


def grading_rules(question_content: str, signature: Signature | None, erratum: Erratum) -> GradingRules:
    sentences = [" ".join(sentence.split()) for sentence in _SENTENCE_END.split(question_content)]
    tolerance = _tolerance(sentences, signature, erratum)
    free_case = _quote(_FREE_CASE, sentences) if erratum.ignore_case is None else None
    free_order = _any_order(sentences, signature) if erratum.checker in (None, ABSOLUTE) else None
    ungradable = _ungradable_reason(sentences, erratum)
    absolute = tolerance.absolute or erratum.checker == ABSOLUTE
    checker = Checker(
        tolerance=tolerance.size,
        absolute=absolute if erratum.absolute is None else erratum.absolute,
        any_order=bool(free_order) or erratum.checker == ANY_ORDER,
        ignore_case=bool(free_case or erratum.ignore_case),
        built_in=None if erratum.checker in (TOKENS, ABSOLUTE, ANY_ORDER) else erratum.checker,
    )

    corrections = [tolerance.reason]
    if free_case:
        corrections.append(f"Letter case is free. The statement says: {free_case}")
    if free_order:
        corrections.append(f"The items may come in any order. The statement says: {free_order}")
    if erratum.gradable is not False:  # or it is the task's `ungradable_reason`
        corrections.append(erratum.reason)
    if planted := _quote(_PLANTED, sentences):
        corrections.append(
            f"Note: the contest planted this sentence to catch models; no test needs it: {planted}"
        )
    if erratum.note:
        corrections.append(f"Note: {erratum.note}")
    corrections += [f"Note: test {test.index} is valid: {test.reason}" for test in erratum.restore]

    settled = erratum.checker or ungradable
    doubt = None if settled else _doubt(sentences, signature, tolerance.size, free_order)
    advice = f"To settle it, give {erratum.question_id} a `checker` in the errata."
    return GradingRules(
        checker=checker,
        corrections=tuple(filter(None, corrections)),
        ungradable_reason=ungradable,
        excluded={exclusion.index: exclusion.reason for exclusion in erratum.exclude},
        restored=frozenset(test.index for test in erratum.restore),
        needs_review=f"{doubt} {advice}" if doubt else None,
    )


def _tolerance(sentences: list[str], signature: Signature | None, erratum: Erratum) -> _Tolerance:
    if erratum.tolerance is not None:
        return _Tolerance(erratum.tolerance or None)
    if signature and signature.result.scalar != "float":
        return _Tolerance()
    for sentence in filter(_ABOUT_ERROR.search, sentences):
        if number := _SMALL_NUMBER.search(sentence):
            size = float(number["plain"] or f"{number['factor'] or 1}e-{number['power']}")
            absolute = "relative" not in sentence.lower()
            kind = "an absolute" if absolute else "an absolute or relative"
            reason = f"Numbers may have {kind} error of {size:g}, as the statement says."
            return _Tolerance(size, absolute, reason)
    if signature:
        reason = (
            f"The result is a float, so it may have an absolute or relative error of {FLOAT_TOLERANCE:g}."
        )
        return _Tolerance(FLOAT_TOLERANCE, reason=reason)
    return _Tolerance()


def _any_order(sentences: list[str], signature: Signature | None) -> str | None:
    if signature and not signature.result.depth:
        return None
    return _quote(_FREE_ORDER, [sentence for sentence in sentences if not _AMBIGUOUS_ORDER.search(sentence)])


def _ungradable_reason(sentences: list[str], erratum: Erratum) -> str | None:
    if erratum.gradable is not None:
        return None if erratum.gradable else erratum.reason
    if _quote(_INTERACTIVE, sentences):
        return "The task is interactive: a stored input and answer cannot stand in for its judge."
    return None


def _doubt(
    sentences: list[str], signature: Signature | None, tolerance: float | None, any_order: str | None
) -> str | None:
    if several := _quote(_SEVERAL_ANSWERS, sentences):
        return f"It seems to allow several answers: {several}"
    result = signature.result if signature else None
    # A converted task's signature tells what the items are; a single number has none.
    is_clear = result is not None and (any_order or (not result.depth and result.scalar != "str"))
    if not is_clear and (order := _quote(_FREE_ORDER, sentences)):
        return f"It seems to allow any order, but of what is not certain: {order}"
    if tolerance is None and signature is None and (error := _quote(_ABOUT_ERROR, sentences)):
        return f"It seems to allow an error whose size could not be read: {error}"
    return None


def _quote(pattern: re.Pattern[str], sentences: list[str]) -> str | None:
    found = next(filter(pattern.search, sentences), None)
    if found is None:
        return None
    return f'"{found}"' if len(found) <= _LONGEST_QUOTE else f'"{found[:_LONGEST_QUOTE]}..."'
