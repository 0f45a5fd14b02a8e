"""Tells from its statement whether a task seems to have several right answers.

A miss fails right programs, and a false alarm only asks for an erratum. So the patterns lean to alarm.
"""

import re
from collections.abc import Iterable

from multi_lcb.benchmarks.lcb.sentences import GIVE, TWO_SPELLINGS, any_of, quote, sentences_of

_MARKUP = re.compile(r"\\(?:text[a-z]{2}|emph|bf|it)\b|</?(?:b|i|em|strong|code)>|[*`${}]")

_WORD = r"[\w'-]+ "
_SHOW = rf"(?:{GIVE}|\b(?:find|show|present|provide|report|construct|produce|restore|submit)\b)"
_TOLD_TO = (
    r"(?:^|[,;:] |\b(?:and|then|please|should|must|you (?:can|may)|(?:is|need|have|asked|you|him|her) to) )"
)
_ANSWER = r"(?:answer|solution|output)s?\b"
_ACCEPTED = r"(?:accept(?:ed|able)|(?:considered|judged|treated|regarded) (?:as |to be )?(?:correct|valid))\b"
_RIGHT = rf"(?:{_ACCEPTED}|(?:correct|valid|allowed|fine|ok|okay)\b)"
_SEVERAL = r"(?:multiple|several|many|more than one|two or more|various)\b"
_IF_SEVERAL = rf"\b(?:if|when|in (?:the )?case|should there|among) (?:{_WORD}){{0,4}}(?:{_SEVERAL}|ties?\b)"
_ANY = r"(?<!\bin )(?<!\bif )(?:any|anyone|whichever|(?:an )?arbitrary)\b(?! (?:order|case|extra|more)\b)"
_AT_WILL = rf"\b(?:{_ANY}|arbitrarily|one of them|you (?:like|want|prefer|wish))"
_A_FIGURE = r"(?:minim|maxim|smallest|largest|least|greatest|number\b|how many|length|count|sum\b|true\b)"
_NO_TIE_BREAK = rf"(?!.{{0,80}}(?:{_A_FIGURE}|lexicograph|\b(?:first|last|all|leftmost|the one)\b|-1\b))"
_A_UNIT = r"(?:line|integer|number|value|string|word|character)\b"
_STEPS = r"(?:operations|moves|steps|swaps|actions)\b"

_LEAVES_A_TIE_OPEN = any_of(
    rf"{_IF_SEVERAL}.{{0,200}}{_SHOW}.{{0,40}}{_AT_WILL}",
    rf"\b{_SEVERAL} (?:{_WORD}){{0,2}}{_ANSWER}.{{0,120}}{_AT_WILL}",
)
_GRANTS_A_CHOICE = any_of(
    # Print any path. Return the index of any such item.
    rf"{GIVE} (?:out |just |the )?(?:{_ANY}|either\b(?!.{{0,60}}\bor\b))",
    rf"{GIVE}(?!.{{0,20}}{_A_FIGURE}).{{0,80}}(?:\bof|[-\u2013\u2014:]) any "
    r"(?:one\b|of\b|such|valid|possible|optimal)",
    # Any shortest path is accepted. Either one will do.
    rf"\b{_ANY}.{{0,120}}\b(?:is|are|be) (?:also )?{_ACCEPTED}",
    rf"\bany (?:{_WORD}){{0,2}}{_ANSWER}.{{0,80}}\b(?:is|are|be) {_RIGHT}",
    rf"\b(?:any|either) (?:{_WORD}){{0,4}}"
    rf"(?:will (?:do|suffice|work)|suffices|is (?:fine|ok)|(?:can|may) be {GIVE})",
    rf"\baccepts? any\b.{{0,30}}\b(?:{_ANSWER}|of them|valid|correct)",
    rf"\b(?:does not|doesn't) matter which\b.{{0,60}}{GIVE}",
    r"\bspecial judge\b",
)
_ADMITS_OTHER_OUTPUTS = any_of(
    # The following output is also correct.
    rf"\b(?:other|following|another) (?:{_WORD})?{_ANSWER}.{{0,100}}\balso\b.{{0,60}}\bcorrect\b",
    rf"\bother (?:acceptable|accepted|valid|correct) {_ANSWER}",
    rf"\balso (?:be )?(?:an )?{_ACCEPTED}",
    r"\balso (?:be )?an? (?:valid|correct|possible|right) (?:answer|output)\b",
    rf"(?:{GIVE}|\banswers?\b).{{0,80}}\b(?:is|are|be) (?:also (?:correct|valid)\b|{_RIGHT},? too)",
    # The answer is not unique.
    rf"\b{_ANSWER} (?:is not|are not|(?:may|might|need) not be|isn't) (?:{_WORD})?unique\b{_NO_TIE_BREAK}",
    rf"\b{_SEVERAL} (?:{_WORD})?(?:valid|correct|right|acceptable) (?:answer|output)s?\b{_NO_TIE_BREAK}",
    rf"\b{_SEVERAL} (?:{_WORD})?{_ANSWER} (?:are|is|(?:may|can|will) be) (?:possible|{_RIGHT})"
    rf"{_NO_TIE_BREAK}",
)
_ASKS_FOR_AN_EXAMPLE = any_of(
    # Find a way. Print such a grid. Show one example.
    rf"{_TOLD_TO}{_SHOW} (?:{_ANY}|an? (?:{_WORD})?(?:solution|example)\b(?! with)|a way\b)",
    rf"{_TOLD_TO}{_SHOW} such (?!as\b|.{{0,60}}(?:{_A_FIGURE}|equiv|mod))",
    rf"{_SHOW} (?:just |only )?one\b(?!-| (?:{_WORD})?{_A_UNIT}| (?:per|or|by)\b| of (?!them|these|those))",
    rf"(?:{GIVE}|\bconstruct) (?:an?|some) (?:possible|valid|suitable|optimal|such)\b",
    # Print a string that satisfies the conditions. Construct a tree.
    rf"{GIVE}(?!.{{0,80}}(?:{_A_FIGURE}|\b(?:if|whether|all|yes|no)\b)).{{0,80}}\b(?:satisf\w+|meets?)\b",
    rf"{_TOLD_TO}(?:find|construct|build) (?:an?|some) (?!and )(?:{_WORD}){{1,6}}"
    r"(?:such that|satisfying|that satisfies)\b",
    r"(?:^|, |\band |\btask is to )construct (?:an?|some|it)\b(?! (?:new|undirected|directed))",
    # Print the sequence of moves. You do not have to minimize it.
    rf"{GIVE} (?:the|an?|your) (?:{_WORD})?(?:sequence|list|series|description) of (?:{_WORD})?{_STEPS}",
    rf"\bnumber of (?:\w+ (?:in |that )?your (?:answer|solution|program)|{_STEPS} you use)",
    r"\b(?:you|it) (?:do not|don't|are not|is not|need not) (?:\w+ to )?(?:minimi[sz]e|maximi[sz]e)",
    r"\b(?:no need to minimi[sz]e|(?:not have to|not need to|need not) be (?:the )?(?:minim|optimal))",
    # Print Yes, followed by the grid. If there is no solution, print -1. Otherwise print N lines.
    rf"{GIVE} \W?yes\b.{{0,40}}\b(?:followed by|and then|(?:second|next|following) (?:{_WORD})?lines?)\b",
    rf"\b(?:no|not (?:have|exist) an?) (?:{_WORD})?solution\b.{{0,40}}{GIVE}",
    r"\b(?:guaranteed|shown?|proved?n?) that.{0,40}\b(?:a|one) (?:valid )?solution (?:always )?exists",
    rf"\b(?:otherwise|if it is possible|if (?:{_WORD}){{1,3}}exists|answer is \W?yes)\b.{{0,40}}"
    rf"{GIVE} (?:exactly )?[a-z](?: ?[-+] ?1)? (?:{_WORD}){{0,2}}(?:lines|integers|numbers)\b",
)
_PICKS_ONE = any_of(
    rf"\b(?:{_ANSWER}|such\b.{{0,120}}|it) ?(?:always )?(?:exists and )?is (?:always )?unique",
    r"\b(?:uniquely (?:determined|exists)|(?:determined|exists) uniquely)\b",
    rf"\b(?:exactly one|only one|a unique) (?:such|(?:valid |possible )?{_ANSWER})",
    r"\b(?:exactly|only) one .{0,30}\b(?:satisfying|that (?:satisfies|minimi[sz]es|maximi[sz]es))",
    r"\blexicographically (?:smallest|largest|minim|maxim|first|least|greatest)",
    rf"\breturn (?:the |an integer )?{_A_FIGURE}",
)
# A tolerance and free letter case accept other outputs too. They are rules of their own.
_ABOUT_SPELLING = any_of(r"\berrors?\b", r"\bwithin (?:10|1e|0\.)", r"\d\.\d{3}", r"\b10\^-", TWO_SPELLINGS)

_YES_AND_NUMBERS = re.compile(r"(?im)^(?:yes|possible)\s+-?[\d.]+\s+-?\d")


def several_answers(statement: str, answers: Iterable[str] = ()) -> str | None:
    """Give the sign that a task allows several answers, such as a quoted sentence, or None if it has none.

    `answers` are the stored answers of its examples, where the caller has them.
    """
    if said := granted_choice(statement):
        return said
    sentences = sentences_of(_MARKUP.sub("", statement))
    # "Find a path such that" leaves a choice, unless the statement takes it away elsewhere.
    if quote(_PICKS_ONE, sentences):
        return None
    if asked := quote(_ASKS_FOR_AN_EXAMPLE, sentences):
        return asked
    if any(map(_YES_AND_NUMBERS.search, answers)):
        return "a stored answer is a Yes and then an example."
    return None


def granted_choice(statement: str) -> str | None:
    """Quote the sentence that says outright that several answers are right, if there is one."""
    sentences = sentences_of(_MARKUP.sub("", statement))
    about_content = [sentence for sentence in sentences if not _ABOUT_SPELLING.search(sentence)]
    return (
        quote(_LEAVES_A_TIE_OPEN, sentences)
        or quote(_GRANTS_A_CHOICE, about_content)
        or quote(_ADMITS_OTHER_OUTPUTS, about_content)
    )
