"""Decides which runs are one model, and gives each model a name of its own."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations, product

from multi_lcb.evaluate.report.results import Results
from multi_lcb.evaluate.report.text import split
from multi_lcb.evaluate.runs.served import model_names, other_model


def as_models(everyone: Sequence[Results]) -> list[Results]:
    """Join the runs of one model in different languages into one, in the place of the first."""
    namesakes = split(everyone, lambda results: (results.model, bool(results.recorded)))
    models = [reduce(_joined, parts) for runs in namesakes.values() for parts in _that_belong_together(runs)]
    models = [replace(one, other_checkpoint=_has_other_checkpoint(one, models)) for one in models]
    order = [results.path for results in everyone]
    return _named_apart(sorted(models, key=lambda results: order.index(results.path)))


def _that_belong_together(runs: list[Results]) -> Iterator[list[Results]]:
    """Group the runs of one name into models.

    Where a language comes twice or the served models differ, the settings tell which runs go together.
    """
    groups = [runs] if _complete_each_other(runs) else split(runs, _settings).values()
    for group in groups:
        yield from [group] if _complete_each_other(group) else ([run] for run in group)


def _complete_each_other(runs: list[Results]) -> bool:
    return all(
        not a.languages & b.languages
        and _same_benchmark(a, b)
        and not _served_differently(a, b)
        and not _asked_for_other_models(a, b)
        for a, b in combinations(runs, 2)
    )


def _asked_for_other_models(a: Results, b: Results) -> bool:
    """Whether runs of one label are of two models."""
    return len({setup.facts.model_id for setup in (*a.setups, *b.setups)} - {None}) > 1


def _served_differently(a: Results, b: Results) -> bool:
    return any(other_model(mine.served_by, theirs.served_by) for mine, theirs in product(a.setups, b.setups))


def _has_other_checkpoint(one: Results, everyone: list[Results]) -> bool:
    return any(other.model == one.model and _served_differently(one, other) for other in everyone)


def _same_benchmark(a: Results, b: Results) -> bool:
    return a.setups[0].build == b.setups[0].build or not a.tasks.keys().isdisjoint(b.tasks)


def _settings(results: Results) -> Hashable:
    (setup,) = results.setups
    return (
        setup.build,
        setup.prompt,
        setup.sampling,
        setup.limits,
        setup.facts.model_id,
        model_names(setup.served_by),
    )


def _joined(a: Results, b: Results) -> Results:
    return replace(
        a,
        tasks=a.tasks | b.tasks,
        samples=a.samples + b.samples,
        recorded=a.recorded | b.recorded,
        setups=a.setups + b.setups,
        unfinished=_either(a.unfinished, b.unfinished),
        partial=_either(a.partial, b.partial),
        near_time_limit=a.near_time_limit + b.near_time_limit,
        host_speed=a.host_speed if a.host_speed == b.host_speed else None,
        unknown_ids=tuple(dict.fromkeys(a.unknown_ids + b.unknown_ids)),
        without_completion=tuple(sorted({*a.without_completion, *b.without_completion})),
    )


def _either(*reasons: str | None) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, reasons))) or None


def _named_apart(everyone: list[Results]) -> list[Results]:
    """Give each model a name of its own.

    Two runs of one model are told apart by their folders, or else by their whole paths.
    """
    counts = Counter(results.model for results in everyone)
    places = [(r.path.resolve().parent if r.path.is_file() else r.path.resolve()).name for r in everyone]
    pairs = Counter((results.model, place) for results, place in zip(everyone, places, strict=True))
    renamed = []
    for results, place in zip(everyone, places, strict=True):
        name = results.model
        if counts[name] > 1:
            name += f" ({place if pairs[name, place] == 1 else results.path})"
        renamed.append(replace(results, model=name))
    return renamed
