"""How the `corrected` score grades a task: what its statement says, overridden by its erratum."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from multi_lcb.benchmarks.errata import ABSOLUTE, ANY_ORDER, TOKENS, Erratum
from multi_lcb.benchmarks.lcb.sentences import GIVE, TWO_SPELLINGS, any_of, quote, sentences_of
from multi_lcb.benchmarks.lcb.several_answers import several_answers
from multi_lcb.model.graders import FLOAT_TOLERANCE, Checker
from multi_lcb.model.signature import Signature

# LeetCode hides this sentence from people, to catch answers that a model wrote.
_PLANTED = any_of(r"\bcreate (?:the|a) variable (?:named|called) \w+ to store\b")
_INTERACTIVE = any_of(
    r"\binteractive (?:problem|task)\b",
    r"\b(?:problem|task) is interactive\b",
    r"^interaction(?: protocol)?$",
    r"\binteractor\b",
    r"\binteracts? with the (?:judge|jury|grader)\b",
    r"\bflush (?:the |your )?(?:standard )?output\b",
)
_ABOUT_ERROR = any_of(
    r"\b(?:absolute|relative) difference\b.{0,200}\b(?:true|actual|correct) (?:answer|value)\b",
    r"\b(?:absolute|relative) (?:\w+ ){0,2}errors?\b",
    r"\b(?:answer|output|result|value)s?\b.{0,200}\bwithin\b.{0,200}\b(?:accepted|correct)\b",
    r"\b(?:error|tolerance|precision|accuracy) (?:of|is|up to|at most|(?:must|should|does) not exceed)\b",
    r"\b(?:accurate|correct|precise) (?:up )?to (?:within|at least)\b",
    r"\bat least \S+ (?:correct )?(?:decimal (?:place|digit)s|(?:digits|places) after)\b",
)
_SMALL_NUMBER = re.compile(
    r"(?:(?P<factor>\d(?:\.\d+)?) *(?:\\times|\\cdot|\*|\u00d7) *)?"
    r"10 *(?:\^|\*\*)[ {(]*[-\u2212] *(?P<power>\d\d?)"
    r"|(?P<plain>\b\d(?:\.\d+)?[eE]-\d\d?|\b0\.0+[1-9]\d*)"
)
_FREE_CASE = any_of(
    r"\b(?:judge|checker|output|answer|comparison)s? (?:is|are) (?:case.insensitive|not case.sensitive)",
    rf"{GIVE}.{{0,200}}\bin (?:any|either|(?:an )?arbitrary) (?:letter |\(.{{0,20}}\) )?(?:case|register)\b",
    r"\b(?:letters?|words?|answers?)\b.{0,40}\b(?:can|may) be (?:\w+ )?in any (?:case|register)\b",
    rf"(?:{GIVE}|\b(?-i:YES|NO)\b).{{0,200}}\((?:both )?case.insensitive\)",
    rf"{TWO_SPELLINGS}.{{0,80}}\b(?:will|are|is) (?:all |also )?(?:be )?(?:accepted|recogni[sz]ed)\b",
    r"\b(?:may|can) (?:print|output) .{0,200}\bin (?:either )?upper[- ]?(?:case)? or lower[- ]?case",
    r"\bcase (?:of the (?:answer|output) )?(?:does not|doesn't) matter",
)
_IN_ANY_ORDER = r"\bin (?:any|(?:an )?arbitrary|whatever|no particular) order\b"
_FREE_ORDER = any_of(
    rf"{GIVE}.{{0,200}}{_IN_ANY_ORDER}",
    rf"\b(?:answer|result)s? (?:\w+ )?(?:may|can) be (?:\w+ )?{_IN_ANY_ORDER}",
    r"\border (?:of|in) (?:\w+ ){0,4}(?:output|answer|result)s? (?:\w+ )?(?:does not|doesn't) matter",
)
# "Print the best score when you play the cards in any order" may well be about the cards.
_AMBIGUOUS_ORDER = any_of(
    rf"{GIVE}.{{0,200}}\b(?:if|when|by|after|using|(?:can|may)(?! be (?:in|returned|printed|output)\b))\b"
    rf"[^,]{{0,200}}{_IN_ANY_ORDER}"
)
_DECIMAL = re.compile(r"(?<!\S)-?\d+\.\d+(?!\S)")
_FIXED_DIGITS = any_of(
    r"\b(?:rounded|round(?:ing)? (?:it|the|off|to)|truncat|trailing (?:zero|0))",
    r"\b(?:exactly|to) \S+ (?:decimal (?:place|digit|point)|digits? after)",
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
    doubt: str | None
    """Why these rules may grade the task wrongly. It then gets no score, until an erratum settles it."""


@dataclass(frozen=True)
class _Tolerance:
    size: float | None = None
    absolute: bool = False
    reason: str | None = None
    known: bool = True
    """False where neither the statement nor an erratum gives it, and the result may hold decimals."""


def grading_rules(
    question_content: str, signature: Signature | None, erratum: Erratum, answers: Sequence[str] = ()
) -> GradingRules:
    """Read the rules for a task. `answers` are the stored answers of its public tests."""
    sentences = sentences_of(question_content)
    tolerance = _tolerance(sentences, signature, erratum)
    free_case = quote(_FREE_CASE, sentences) if erratum.ignore_case is None else None
    free_order = _any_order(sentences, signature) if erratum.checker in (None, ABSOLUTE) else None
    ungradable = _ungradable_reason(sentences, erratum)
    absolute = tolerance.absolute or erratum.checker == ABSOLUTE
    checker = Checker(
        tolerance=tolerance.size,
        absolute=absolute if erratum.absolute is None else erratum.absolute,
        any_order=bool(free_order) or erratum.checker == ANY_ORDER,
        ignore_case=bool(free_case or erratum.ignore_case),
        built_in=None if erratum.checker in (TOKENS, ABSOLUTE, ANY_ORDER) else erratum.checker_name,
    )
    if erratum.program and not ungradable:
        checker = erratum.program.added_to(checker)

    corrections = [tolerance.reason]
    if free_case:
        corrections.append(f"Letter case is free. The statement says: {free_case}")
    if free_order:
        corrections.append(f"The items may come in any order. The statement says: {free_order}")
    if erratum.gradable is not False:  # or it is the task's `ungradable_reason`
        corrections.append(erratum.reason)
    if planted := quote(_PLANTED, sentences):
        corrections.append(
            f"Note: the contest planted this sentence to catch models; no test needs it: {planted}"
        )
    if erratum.note:
        corrections.append(f"Note: {erratum.note}")
    corrections += [f"Note: test {test.index} is valid: {test.reason}" for test in erratum.restore]

    doubts: list[str] = []
    if not (ungradable or erratum.gradable or erratum.interactor):
        if not erratum.checker:
            doubts += _doubts_of_answers(question_content, signature, answers, free_order)
        # These two checkers say nothing of an error's size.
        if not tolerance.known and erratum.checker in (None, ABSOLUTE, ANY_ORDER):
            doubts += _doubts_of_tolerance(sentences, signature, answers)
    return GradingRules(
        checker=checker,
        corrections=tuple(filter(None, corrections)),
        ungradable_reason=ungradable,
        excluded={exclusion.index: exclusion.reason for exclusion in erratum.exclude},
        restored=frozenset(test.index for test in erratum.restore),
        doubt=" ".join(doubts) or None,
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
        return _Tolerance(FLOAT_TOLERANCE, reason=reason, known=False)
    return _Tolerance(known=False)


def _any_order(sentences: list[str], signature: Signature | None) -> str | None:
    if signature and not signature.result.depth:
        return None
    return quote(_FREE_ORDER, [sentence for sentence in sentences if not _AMBIGUOUS_ORDER.search(sentence)])


def _ungradable_reason(sentences: list[str], erratum: Erratum) -> str | None:
    if erratum.gradable is not None:
        return None if erratum.gradable else erratum.reason
    if quote(_INTERACTIVE, sentences) and not erratum.interactor:
        return "The task is interactive: a stored input and answer cannot stand in for its judge."
    return None


def _doubts_of_answers(
    statement: str, signature: Signature | None, answers: Sequence[str], any_order: str | None
) -> Iterator[str]:
    result = signature.result if signature else None
    if result and result.annotation == "bool":
        return
    if several := several_answers(statement, answers):
        yield f"It seems to allow several answers, and has no checker: {several}"
        return
    # A converted task's signature tells what the items are. A single number has none, and in a list of
    # lists the inner order may be free too.
    is_number = result is not None and not result.depth and result.scalar != "str"
    is_free_list = result is not None and result.depth == 1 and any_order
    if not (is_number or is_free_list) and (order := quote(_FREE_ORDER, sentences_of(statement))):
        yield f"It seems to allow any order, but of what is not certain: {order}"


def _doubts_of_tolerance(
    sentences: list[str], signature: Signature | None, answers: Sequence[str]
) -> Iterator[str]:
    if error := quote(_ABOUT_ERROR, sentences):
        yield f"It seems to allow an error whose size could not be read: {error}"
    elif not signature and any(map(_DECIMAL.search, answers)) and not quote(_FIXED_DIGITS, sentences):
        yield "Its answers hold decimals, and it names neither an allowed error nor a number of digits."
