"""Finds the score that each test needs, where a checker gives scores and only full marks pass.

The walk starts from the problem's highest score, and asks of each group what its parts must then earn.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from multi_lcb.benchmarks.own.packages.data import SECRET, DataCase, DataGroup
from multi_lcb.benchmarks.zips import PackageError

Grade = Callable[[tuple[str, ...], list[float]], float | None]
"""Asks the package's grader, with these flags, for the score of accepted parts. None is a rejection."""

_AGGREGATIONS = ("sum", "avg", "min", "max")
_USUAL_TOP = 100.0
# A checker prints a share such as 100/3 with only some of its digits.
_ROUNDING = 1e-6
_PROBES = (0.0, *(10.0**power for power in range(-2, 13)))
_HALVINGS = 60
_CLEARLY_SHORT = 0.01


@dataclass(frozen=True)
class Needed:
    """The scores that are full marks. At most one bound is set."""

    least: float | None = None
    most: float | None = None

    def holds(self, score: float | None) -> bool:
        if score is None:
            return False
        return (self.least is None or score >= self.least) and (self.most is None or score <= self.most)


def needed_scores(secret: DataGroup, grade: Grade, *, legacy: bool) -> dict[str, Needed]:
    """Return what each secret test needs, by its name. Raises a PackageError if that cannot be told."""
    top = _top(secret, inherited=True)
    if top is None and not legacy:
        top = _USUAL_TOP
    if top is None or math.isinf(top):
        raise PackageError("its checker gives scores, and it names no highest score that would be full marks")
    return dict(_Walk(grade, legacy).needs(secret, Needed(least=top * (1 - _ROUNDING))))


def require_every_test_counts(group: DataGroup) -> None:
    """Refuse a group that gives full marks for its best part alone, whatever the others do."""
    forgives = {"accept_if_any_accepted", "always_accept"}.intersection(group.settings.words("grader_flags"))
    if forgives and _chosen_aggregation(group) == "max" and len(group.cases) + len(group.groups) > 1:
        raise PackageError(f"{group.name} counts only its best test, and here a program must pass every test")
    for each in group.groups:
        require_every_test_counts(each)


@dataclass(frozen=True)
class _Walk:
    grade: Grade
    legacy: bool

    def needs(self, group: DataGroup, needed: Needed) -> Iterator[tuple[str, Needed]]:
        parts = self._parts(group)
        for part, of_part in zip(parts, self._shares(group, parts, needed), strict=True):
            if isinstance(part, DataGroup):
                yield from self.needs(part, of_part)
            else:
                yield part.name, of_part

    def _parts(self, group: DataGroup) -> list[DataCase | DataGroup]:
        """List what a group's score is made of. In the current format, a folder alone is no group."""
        if not self.legacy and not any(each.own.values for each in group.groups):
            return list(group.all_cases())
        return [*group.cases, *group.groups]

    def _shares(self, group: DataGroup, parts: list[DataCase | DataGroup], needed: Needed) -> list[Needed]:
        """Return what each part must earn for its group to earn `needed`."""
        count = len(parts)
        if needed == Needed():
            return [needed] * count
        if group.settings.text("grading") == "custom":
            return [self._through_grader(group, parts, needed)] * count
        usual = "sum" if self.legacy or group.name == SECRET else "pass-fail"
        aggregation = _chosen_aggregation(group) or usual
        if aggregation == "pass-fail":
            return [Needed()] * count
        # The worst part decides if it is the lowest, where scores must be high, or the highest otherwise.
        worst = "min" if needed.most is None else "max"
        if count == 1 or aggregation == worst:
            return [needed] * count
        if aggregation in ("sum", "avg") and needed.least is not None:
            total = needed.least * count if aggregation == "avg" else needed.least
            tops = [
                _top(part) if isinstance(part, DataGroup) else _top_of_test(group, count) for part in parts
            ]
            known = [top for top in tops if top is not None]
            if len(known) == count and math.isclose(sum(known), total, rel_tol=10 * _ROUNDING):
                return [Needed(least=top * (1 - _ROUNDING)) for top in known]
        raise _cannot_tell(group)

    def _through_grader(self, group: DataGroup, parts: list[DataCase | DataGroup], needed: Needed) -> Needed:
        """Try the package's grader on scores, to find where full marks begin."""
        flags, count = group.settings.words("grader_flags"), len(parts)

        def is_full(score: float) -> bool:
            return needed.holds(self.grade(flags, [score] * count))

        low, high = _range(parts[0]) if isinstance(parts[0], DataGroup) else (-math.inf, math.inf)
        probes = sorted(
            score for score in {low, high, *_PROBES} if low <= score <= high and math.isfinite(score)
        )
        grades = {score: self.grade(flags, [score] * count) for score in probes}
        full = {score: needed.holds(grade) for score, grade in grades.items()}
        if all(full.values()):
            return Needed()
        edges = [(a, b) if full[a] else (b, a) for a, b in pairwise(probes) if full[a] != full[b]]
        if len(edges) > 1:  # a grader may crash on a score that is better than any program can get
            edges = [edge for edge in edges if grades[edge[1]] is not None]
        if len(edges) != 1:
            raise _cannot_tell(group)
        good, bad = edges[0]
        edge = _last_full_score(good, bad, is_full)
        short = edge + math.copysign(abs(edge) * _CLEARLY_SHORT, bad - good)
        if count > 1 and short != edge and needed.holds(self.grade(flags, [short, *[good] * (count - 1)])):
            raise _cannot_tell(group)  # one test can make up for another
        return Needed(least=edge) if good > bad else Needed(most=edge)


def _last_full_score(good: float, bad: float, is_full: Callable[[float], bool]) -> float:
    """Bisect between a score that earns full marks and one that does not."""
    for _ in range(_HALVINGS):
        if (middle := (good + bad) / 2) in (good, bad):
            break
        good, bad = (middle, bad) if is_full(middle) else (good, middle)
    return good


def _cannot_tell(group: DataGroup) -> PackageError:
    return PackageError(
        f"its checker gives scores, and full marks for {group.name} cannot be told test by test"
    )


def _chosen_aggregation(group: DataGroup) -> str | None:
    flagged = [flag for flag in group.settings.words("grader_flags") if flag in _AGGREGATIONS]
    named = group.own.text("score_aggregation") or group.own.section("scoring").text("aggregation")
    return named or (flagged[-1] if flagged else None)


def _top_of_test(group: DataGroup, count: int) -> float | None:
    """Share a group's highest score evenly among its tests."""
    top = _top(group, inherited=True)
    if top is None:
        top = _USUAL_TOP
    return top if _chosen_aggregation(group) == "avg" else top / count


def _top(group: DataGroup, *, inherited: bool = False) -> float | None:
    """Return a group's highest score, under any version's name for it."""
    if "range" in (group.settings if inherited else group.own):
        return _range(group)[1]
    for keys, key in ((group.own, "max_score"), (group.own.section("scoring"), "score")):
        if keys.text(key) == "unbounded":
            return math.inf
        if key in keys:
            return 0.0 if keys.get(key) == 0 else keys.number(key)
    return None


def _range(group: DataGroup) -> tuple[float, float]:
    try:
        low, high = map(float, group.settings.words("range") or ("-inf", "inf"))
    except ValueError:
        raise group.settings.refusal("range", "is not two numbers") from None
    return low, high
