"""Chooses the models that are compared in one language: the most that have enough tasks in common."""

from collections.abc import Mapping, Sequence

ENOUGH_TASKS = 100
"""So many common tasks always make a comparison, however many more some models have."""


def compared_models(tasks: Mapping[str, set[str]], not_whole: set[str]) -> list[str]:
    """Return the models whose common tasks all of them are scored on. `tasks` holds each model's own.

    A quick or unfinished run must not take a whole run's tasks away. Nor must a model with very few tasks,
    unless there would otherwise be no comparison at all.
    """
    entrants = {model: own for model, own in tasks.items() if model not in not_whole} or tasks
    group = _largest_group(entrants, _fewest_common([len(own) for own in entrants.values()]))
    return group if len(group) > 1 else _largest_group(entrants, 1)


def _fewest_common(counts: Sequence[int]) -> float:
    """Return how many common tasks a comparison must keep.

    The limit is relative, so that it shrinks with a filter that leaves every model few tasks.
    """
    ordered = sorted(counts)
    # At least two models, and a quarter of all, have no more tasks than this.
    small = ordered[: max(2, len(ordered) // 4 + 1)][-1]
    median = ordered[len(ordered) // 2]
    return min(ENOUGH_TASKS, max(small / 2, median / 20))


def _largest_group(tasks: Mapping[str, set[str]], fewest: float) -> list[str]:
    """Grow a group from each model in turn, and return the one with the most models, then the most tasks."""
    if len(set.intersection(*tasks.values())) >= fewest:
        return list(tasks)
    groups = []
    for first in tasks.values():
        group, common = [], first
        overlaps = {model: len(own & first) for model, own in tasks.items()}
        for model in sorted(tasks, key=overlaps.__getitem__, reverse=True):
            if len(narrowed := common & tasks[model]) >= fewest:
                group.append(model)
                common = narrowed
        groups.append((group, common))
    return max(groups, key=lambda found: (len(found[0]), len(found[1])))[0]
