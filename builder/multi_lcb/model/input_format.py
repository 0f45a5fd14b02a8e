"""The format of a STDIN task's input, as it was read from the statement or an erratum."""

from dataclasses import dataclass

from multi_lcb.model.signature import Field


@dataclass(frozen=True)
class InputFormat:
    notation: str
    """Lines such as `N M` and `A[1] ... A[N]`."""
    fields: tuple[Field, ...]
    """Of one case, where the input has several."""
