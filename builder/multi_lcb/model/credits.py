"""Who made a problem, and under which terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Credits:
    """Each field is empty where the source does not say."""

    authors: tuple[str, ...] = ()
    source: str = ""
    """The contest or the set, such as `Rocky Mountain Regional 2019`."""
    source_url: str = ""
    rights_owner: str = ""
    licence: str = ""
    """As the source spells it, such as `cc by-sa`."""
