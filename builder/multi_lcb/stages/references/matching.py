"""Guesses which tasks a file of a solutions archive is for, from its path."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from multi_lcb.model.task import Task

# "0042. ", "p42_", "lc-42-", "A - " and the like, before a title.
_NUMBERING = re.compile(r"^(?:(?:[a-z]{0,8}[\W_]*\d+[a-z]?|[a-z]\d?)[\W_]+|[a-z]{0,8}_?\d+)", re.IGNORECASE)
_VARIANT = re.compile(r"[\W_]+(?:v|sol|solution)?\d$", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")


class Matcher:
    def __init__(self, tasks: Iterable[Task]) -> None:
        self._by_title: defaultdict[str, list[Task]] = defaultdict(list)
        self._by_id: defaultdict[str, list[Task]] = defaultdict(list)
        for task in tasks:
            self._by_id[_key(task.question_id)].append(task)
            for title in {_key(task.question_title), _key(re.sub(r"^[A-Z]\d?\. ", "", task.question_title))}:
                if title.strip("0123456789"):  # a title such as "11/11" would match every numbered file
                    self._by_title[title].append(task)

    def tasks_for(self, path: PurePath) -> list[Task]:
        """By title and by id. A LeetCode number is not its `question_id`, so a title overrules a number."""
        names = [*path.parent.parts, path.stem]
        titled = [task for key in _title_keys(names) for task in self._by_title.get(key, ())]
        keys = [key for key in _id_keys(names) if not (titled and key.isdigit() and key != path.parent.name)]
        numbered = [task for key in keys for task in self._by_id.get(key, ())]
        return list({task.question_id: task for task in (*titled, *numbered)}.values())


def _key(name: str) -> str:
    return "".join(_WORD.findall(name)).casefold()


def _title_keys(names: list[str]) -> Iterator[str]:
    for name in names:
        for bare in (name, _NUMBERING.sub("", name)):
            yield from (_key(bare), _key(_VARIANT.sub("", bare)))


def _id_keys(names: list[str]) -> Iterator[str]:
    """abc301_a.py, abc301_a_2.py, ABC301/A.cpp, abc301/src/bin/a.rs, abc/301/a/main.go, 1873A - Title.kt"""
    for position, name in enumerate(names):
        words = _WORD.findall(name.casefold()) or [""]
        yield from (_key(name).lstrip("0"), words[0].lstrip("0"), "".join(words[:2]))
        for outer, folder in enumerate(names[:position]):
            if words[0].isalpha():
                yield _key(folder) + words[0]
                yield _key("".join(names[max(outer - 1, 0) : outer + 1])) + words[0]
