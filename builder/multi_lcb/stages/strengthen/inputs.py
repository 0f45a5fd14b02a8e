"""Makes a task's candidate inputs: by its benchmark's generator, or else by one that was written for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from multi_lcb.benchmarks.candidates import Candidate, Candidates
from multi_lcb.judge.engine import Engine
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Task
from multi_lcb.stages.strengthen.choosing_job import digest_inputs
from multi_lcb.stages.strengthen.written import check_validator, written_inputs
from multi_lcb.stages.strengthen.written_job import UnfitError

SEED = 0
_MOST_SMALL, _MOST_LARGE = 150, 10


@dataclass(frozen=True)
class InputsRecord:
    """What the work cache keeps of a task's inputs. The inputs themselves are too large."""

    sha256: str = ""
    why_none: str | None = None
    assets: tuple[Asset, ...] = ()
    """The validator and the generator that made them, if they were written for the task."""


def make_inputs(
    engine: Engine, task: Task, candidates: Candidates, assets: tuple[Asset, ...]
) -> tuple[tuple[Candidate, ...], InputsRecord]:
    """Take the benchmark's candidates. If it has none, run `assets`: a validator and a generator."""
    if not candidates.why_none:
        inputs = _first_of(candidates)
        return inputs, InputsRecord(digest_inputs(inputs))
    if not assets:
        return (), InputsRecord(why_none=candidates.why_none)
    validator, generator = assets
    try:
        check_validator(engine, task, validator)
        inputs = _first_of(written_inputs(engine, task, validator, generator))
    except UnfitError as error:
        why_none = f"its validator or generator is unfit. {str(error).splitlines()[0]}"
        return (), InputsRecord(why_none=why_none)
    return inputs, InputsRecord(digest_inputs(inputs), assets=assets)


def _first_of(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """Take the first small inputs and then the first large ones, without repeats."""
    small: dict[str, Candidate] = {}
    large: dict[str, Candidate] = {}
    for candidate in candidates:
        if candidate.text in small:
            continue
        if candidate.large:
            large.setdefault(candidate.text, candidate)
        elif len(small) < _MOST_SMALL:
            small[candidate.text] = candidate
        if len(large) == _MOST_LARGE:  # large inputs come last, and are slow to make
            break
    return (*small.values(), *large.values())
