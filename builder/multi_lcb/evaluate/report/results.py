"""One model's results, whether a run or a leaderboard folder held them."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from multi_lcb.evaluate.report.run_facts import RunFacts
from multi_lcb.model.runs import ServedReplies
from multi_lcb.model.scores import CORRECTED, PAPER, SCORE_NAMES, Passes, ScoreName
from multi_lcb.model.verdicts import Failure, Verdict

UNKNOWN = "unknown"
"""The group of the tasks that lack a fact."""


@dataclass(frozen=True, slots=True)
class TaskFacts:
    day: str | None
    """YYYY-MM-DD."""
    platform: str | None
    difficulty: str | None
    release: str | None = None
    title: str | None = None


@dataclass(frozen=True, slots=True)
class Shortfall:
    """What a reader needs to see why a sample failed."""

    code: str
    detail: str
    failure: Failure | None
    reply_end: str | None = None


@dataclass(frozen=True, slots=True)
class Sample:
    question_id: str
    language: str
    number: int
    verdict: Verdict
    scores: Passes
    gradable: bool
    shortfall: Shortfall | None = None
    tokens: int | None = None

    def passes(self, score: ScoreName) -> bool | None:
        """Return whether the sample passes a score, or None where the score cannot tell."""
        return self.scores.get(score) if self.verdict.scored else None


@dataclass(frozen=True)
class Setup:
    """How one run or leaderboard folder was made, in words. None is for what it did not record."""

    languages: frozenset[str]
    dataset: str | None = None
    prompt: str | None = None
    sampling: str | None = None
    public_sampling: str | None = None
    """`sampling` without the fields of the extra body that do not steer it, such as `user`."""
    samples: str | None = None
    reasoning: str | None = None
    limits: str | None = None
    judge: str | None = None
    toolchains: dict[str, str] = field(default_factory=dict)
    build: str | None = None
    """The digest of the dataset's content."""
    on_the_sample: bool = False
    selection: str | None = None
    messages: str | None = None
    """The digest of all prompts. Only runs with one `selection` can have the same."""
    served_by: tuple[ServedReplies, ...] = ()
    """It tells checkpoints of one name apart. No page shows it, as it holds private addresses and paths."""
    facts: RunFacts = field(default_factory=RunFacts)
    public_facts: RunFacts = field(default_factory=RunFacts)
    """`facts` without the endpoint, and with only those fields of the extra body that steer sampling."""


@dataclass(frozen=True)
class Results:
    model: str
    path: Path
    tasks: dict[str, TaskFacts]
    samples: list[Sample] = field(default_factory=list)
    """Of a run."""
    recorded: dict[str, dict[str, float]] = field(default_factory=dict)
    """Of a leaderboard folder: the paper's pass@1, by language and task."""
    setups: tuple[Setup, ...] = ()
    """One for each run that it was joined from."""
    unfinished: str | None = None
    """How it shows that the run has more to do."""
    partial: str | None = None
    """What it leaves out, if it is a quick run."""
    near_time_limit: int = 0
    host_speed: float | None = None
    unknown_ids: tuple[str, ...] = ()
    without_completion: tuple[str, ...] = ()
    """Tasks that the judged file lacked in some language."""
    other_checkpoint: bool = False
    """Another run has the same name, but its endpoint named another model."""

    def for_the_public(self) -> Self:
        setups = tuple(
            replace(setup, sampling=setup.public_sampling, facts=setup.public_facts) for setup in self.setups
        )
        return replace(self, setups=setups)

    def only(self, tasks: set[str], languages: set[str]) -> Self:
        samples = [one for one in self.samples if one.question_id in tasks and one.language in languages]
        recorded = {
            language: {task: value for task, value in values.items() if task in tasks}
            for language, values in self.recorded.items()
            if language in languages
        }
        left = {sample.question_id for sample in samples}.union(*recorded.values())
        return replace(
            self,
            tasks={task: facts for task, facts in self.tasks.items() if task in left},
            samples=samples,
            recorded={language: values for language, values in recorded.items() if values},
            setups=tuple(setup for setup in self.setups if setup.languages & languages),
        )

    @property
    def languages(self) -> set[str]:
        return {sample.language for sample in self.samples} | set(self.recorded)

    @property
    def scores(self) -> tuple[ScoreName, ...]:
        """Return the scores that its samples have, with the headline first."""
        present = {CORRECTED, PAPER}.union(*(sample.scores for sample in self.samples))
        return tuple(score for score in SCORE_NAMES if score in present)

    @property
    def days(self) -> list[str]:
        return sorted({facts.day for facts in self.tasks.values() if facts.day})

    def scored_tasks(self) -> dict[str, set[str]]:
        """Return the tasks that have a result that is not an error, by language."""
        found = defaultdict(set, {language: set(values) for language, values in self.recorded.items()})
        for sample in self.samples:
            if sample.verdict.scored:
                found[sample.language].add(sample.question_id)
        return dict(found)

    def samples_by_task(self) -> dict[str, dict[str, list[Sample]]]:
        """Group the samples by language, and then by question id."""
        found: dict[str, dict[str, list[Sample]]] = defaultdict(lambda: defaultdict(list))
        for sample in self.samples:
            found[sample.language][sample.question_id].append(sample)
        return found
