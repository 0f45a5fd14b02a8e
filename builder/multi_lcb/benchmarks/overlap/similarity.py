"""Tells from their statements and their tests whether two problems are one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from multi_lcb.model.tests import Example, Test

# Statements that are this alike are one problem, or its easy and its hard version.
_ALIKE = 0.45
# A statement that is told anew is hardly more alike than one on the same subject. Its tests give it away.
_RELATED = 0.08
_SHARED_IF_RELATED, _SHARED_ALONE = 10, 80  # characters in the tests that both problems have
_LONGEST_TEST = 2000
# A test that more problems have says nothing, such as "1" with the answer "1".
_MOST_OWNERS = 3
_ROWS_AT_ONCE = 256

_EXAMPLES = re.compile(r"(?im)^\W*(?:examples?|sample input)\b")
_VALUE = re.compile(r"-?\w+")


@dataclass(frozen=True)
class Likeness:
    """What is compared of one problem."""

    question_id: str
    statement: str
    tests: frozenset[str]
    """Its short tests, each as the values of its input and its answer, without their punctuation."""

    @classmethod
    def of(cls, question_id: str, statement: str, tests: Iterable[Test | Example]) -> Self:
        short = (test for test in tests if len(test.input) + len(test.output) <= _LONGEST_TEST)
        texts = (f"{test.input}\n{test.output}" for test in short)
        return cls(question_id, statement, frozenset(" ".join(_VALUE.findall(text)) for text in texts))


def find_copies(own: Sequence[Likeness], others: Sequence[Likeness]) -> Iterator[tuple[str, str, float]]:
    """Yield the id of each own problem that is a copy, the id of its original, and their similarity."""
    owners = defaultdict(list)
    for position, other in enumerate(others):
        for test in other.tests:
            owners[test].append(position)
    for problem, similarities in zip(own, _similarities(own, others), strict=True):
        shared: Counter[int] = Counter()
        for test in problem.tests:
            if len(found := owners.get(test, ())) <= _MOST_OWNERS:
                shared.update(dict.fromkeys(found, len(test)))
        candidates = sorted({int(similarities.argmax()), *shared})
        if copies := [each for each in candidates if _is_copy(similarities[each], shared[each])]:
            best = max(copies, key=lambda each: similarities[each])
            yield problem.question_id, others[best].question_id, round(float(similarities[best]), 2)


def _is_copy(similarity: float, shared: int) -> bool:
    needed = _SHARED_IF_RELATED if similarity >= _RELATED else _SHARED_ALONE
    return similarity >= _ALIKE or shared >= needed


def _similarities(own: Sequence[Likeness], others: Sequence[Likeness]) -> Iterator[np.ndarray]:
    """Yield each own problem's similarity to every other one: the cosine of their words and pairs of words.

    Statements are compared whole and without their examples, which a copy may lack. The higher one counts.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer  # an extra, and slow to import

    whole = [each.statement for each in (*own, *others)]
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, dtype=np.float32)
    tables = [vectorizer.fit_transform(whole), vectorizer.transform(map(_without_examples, whole))]
    for start in range(0, len(own), _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, len(own)))
        yield from np.maximum(*((table[rows] @ table[len(own) :].T).toarray() for table in tables))


def _without_examples(statement: str) -> str:
    return _EXAMPLES.split(statement, maxsplit=1)[0] or statement
