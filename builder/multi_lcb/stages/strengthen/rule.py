"""The rule of the vote. `perf/votes.py` measures it against weaker and stronger ones."""

from collections.abc import Collection, Iterable

from multi_lcb.stages.references.records import Reference

_ENOUGH_SOURCES = 3
_ENOUGH_PROGRAMS = 3


def sources_of(references: Iterable[Reference]) -> set[str]:
    return {reference.independent_source for reference in references}


def outvotes(majority: Collection[Reference], minority: Collection[Reference]) -> bool:
    """Tell whether the references that agree on an answer are enough to call the others wrong.

    Two sources share a mistake too often to outvote a third, and two families of models most of all.
    So two suffice only against one program of a model: with three programs, of which a person wrote one.
    """
    if len(sources_of(minority)) > 1:
        return False
    if len(sources_of(majority)) >= _ENOUGH_SOURCES:
        return True
    # A translation repeats its original, and so adds nothing to either side.
    agreeing, dissenting = ([each for each in side if each.model is None] for side in (majority, minority))
    return (
        len(sources_of(agreeing)) > 1
        and len(agreeing) >= _ENOUGH_PROGRAMS
        and not all(each.from_results for each in agreeing)
        and len(dissenting) <= 1
        and all(each.from_results for each in dissenting)
    )
