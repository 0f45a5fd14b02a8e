"""Names the rows of a training set that cannot be judged."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from multi_lcb.benchmarks.own.cells import is_blank
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

ID_COLUMNS = ("question_id", "id", "problem_id", "task_id", "uid", "name", "index")
"""Where training sets keep a row's id. The first that is filled counts."""

_LONGEST_NAME, _LONGEST_CAUSE = 80, 300


def id_of(row: Mapping[str, object]) -> str | None:
    ids = (row.get(column) for column in ID_COLUMNS)
    return next((_quoted(str(each), _LONGEST_NAME) for each in ids if not is_blank(each)), None)


class BadRows:
    """Collects rows by the cause that they share."""

    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._names.values()))

    def add(self, name: str, cause: str) -> None:
        self._names.setdefault(_quoted(cause, _LONGEST_CAUSE), []).append(name)

    @contextmanager
    def catching(self, row: Mapping[str, object], number: int) -> Iterator[str]:
        """Yield the row's name. An InputError that starts with it makes the row a bad one."""
        name = id_of(row) or f"row {number}"
        try:
            yield name
        except InputError as error:
            self.add(name, str(error).removeprefix(f"{name}: "))

    def lines(self) -> list[str]:
        return [f"{', '.join(names)}: {cause}" for cause, names in self._names.items()]

    def raise_if_any(self) -> None:
        if self:
            raise InputError("\n  ".join([f"{counted(len(self), 'row')} cannot be judged:", *self.lines()]))


def _quoted(text: str, longest: int) -> str:
    """Cut a text, and spell it out if it holds a line break or another control character."""
    return text[:longest] if text.isprintable() else repr(text[:longest])
