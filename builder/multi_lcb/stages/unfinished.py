"""Records the stages in which a request to the authoring model got no reply, so that the gate knows."""

from pathlib import Path

from multi_lcb.support.files import write_text

# Each lies in an output that DVC keeps for its stage.
_MARKERS = {
    "convert": "convert/data/unfinished.txt",
    "validate": "translate/unfinished.txt",
    "strengthen": "strengthen/unfinished.txt",
}
_NOTE = "The authoring model's budget ran out in this stage, or its endpoint failed.\n"


def note_outcome(work: Path, stage: str, *, finished: bool) -> None:
    if finished:
        (work / _MARKERS[stage]).unlink(missing_ok=True)
    else:
        write_text(work / _MARKERS[stage], _NOTE)


def unfinished_stages(work: Path) -> list[str]:
    return [stage for stage, marker in _MARKERS.items() if (work / marker).exists()]
