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
    by_models: bool = False
    """Some of its programs come from a file of a model's results."""
    missing: bool = False
    """The build could not fetch it."""


@dataclass(frozen=True)
class Disagreement:
    """An input on which the references differ. Long texts are cut to an excerpt."""

    kind: str
    input: str
    answers: dict[str, list[str]]
    """Each output, or error, with the references that gave it."""


@dataclass(frozen=True)
class Outvoted:
    """A reference that passes the stored tests, and that the others have shown to be wrong."""

    reference: str
    language: str
    sha256: str
    test: Count
    """The first generated test that it fails."""


@dataclass(frozen=True)
class Votes:
    """Where one task's references differed on generated inputs."""

    outvoted: tuple[Outvoted, ...] = ()
    undecided: tuple[Disagreement, ...] = ()
    """The shortest inputs on which no side was strong enough. None of them is a test."""
