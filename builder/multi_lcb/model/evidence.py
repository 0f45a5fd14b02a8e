"""What a dataset says of its references: where they came from, and what their votes showed."""

from dataclasses import dataclass, field

from multi_lcb.model.fields import Count


@dataclass(frozen=True)
class ReferenceSource:
    """An archive, a folder, or one model's file of published results."""

    name: str
    address: str | None = None
    """Its repository, where that is a public one."""
    commit: str | None = None
    votes_as: tuple[str, ...] = ()
    """The independent sources that its programs speak for."""
    tasks_by_release: dict[str, Count] = field(default_factory=dict)
    """The tasks for which it has a program that is not known to be wrong."""
    missing: bool = False
    """The build could not fetch it."""
