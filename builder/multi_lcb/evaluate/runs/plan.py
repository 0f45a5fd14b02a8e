"""What a command asks a model for."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from pathlib import Path
from typing import Self

from multi_lcb.asking.prompts import PAPER_TEMPLATE
from multi_lcb.evaluate.attempts import digest_statement
from multi_lcb.evaluate.dates import Window
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.selection import Selection, count_and_dates
from multi_lcb.judge.toolchains.libraries import Library, given_libraries
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes
from multi_lcb.model.runs import CompletionLine, Key, Step
from multi_lcb.model.task import Messages, Task
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preset:
    """Defaults for the options that a command leaves out."""

    window: Window
    samples: int
    template: Path | None


_STANDARD = Preset(Window(), 1, None)
# The paper's temperature and top_p are the standard ones.
PRESETS = {"paper": Preset(Window(date(2025, 2, 1), date(2025, 4, 6)), 10, PAPER_TEMPLATE)}


@dataclass(frozen=True)
class Request:
    task: Task
    runtime: Runtime
    sample: int
    messages: Messages
    prompt_digest: str

    @property
    def key(self) -> Key:
        return Key(self.task.question_id, self.runtime.name, self.sample)

    def noted_in(self, line: CompletionLine) -> CompletionLine:
        """Record in a reply's line that it answers this request."""
        return replace(line, prompt_digest=self.prompt_digest, statement_digest=digest_statement(self.task))


@dataclass(frozen=True)
class Plan:
    questions: Questions
    selection: Selection
    known: Runtimes
    """All languages that the command could ask in."""
    runtimes: Sequence[Runtime]
    samples: int
    template: Path | None
    languages_named: bool
    """False where `runtimes` are only the default."""
    libraries: Sequence[Library] = ()
    """Those that prompts name besides a task's own."""

    @classmethod
    def of(
        cls,
        questions: Questions,
        selection: Selection,
        known: Runtimes,
        *,
        languages: str | Sequence[str] | None = None,
        samples: int | None = None,
        template: Path | None = None,
        preset: str | None = None,
        libraries: Sequence[str] = (),
    ) -> Self:
        if preset is not None and preset not in PRESETS:
            raise InputError(f"unknown preset {preset!r}: choose from {', '.join(PRESETS)}")
        if samples is not None and samples < 1:
            raise InputError(f"samples must be at least 1, not {samples}")
        defaults = PRESETS[preset] if preset else _STANDARD
        start, end = selection.window.start, selection.window.end
        window = Window(start or defaults.window.start, end or defaults.window.end)
        runtimes = known.select(languages)
        if languages is None and questions.dataset:
            built_in = questions.dataset.manifest.languages
            runtimes = [runtime for runtime in runtimes if runtime.name in built_in] or runtimes
        return cls(
            questions,
            replace(selection, window=window),
            known,
            runtimes,
            samples or defaults.samples,
            template or defaults.template,
            languages_named=languages is not None,
            libraries=given_libraries(libraries, known),
        )

    def requests(self) -> list[Request]:
        chosen = self.selection.choose(self.questions)
        requests = self._requests_for(chosen)
        log.info("%s (%s)", count_and_dates(chosen), self.selection)
        log.info(
            "%s x %s: %s",
            counted(len(self.runtimes), "language"),
            counted(self.samples, "sample"),
            counted(len(requests), "request"),
        )
        return requests

    def requests_of(self, step: Step) -> list[Request]:
        """Return the requests of an earlier command of the run, with this command's prompts."""
        if lacking := [name for name in step.selection.languages if not self.known.find(name)]:
            raise InputError(f"the run has replies in {', '.join(lacking)}: give its --runtime again")
        earlier = replace(self, runtimes=self.known.select(step.selection.languages), samples=step.samples)
        return earlier._requests_for(Selection.of(step.selection).still_chosen(self.questions))

    def step(self, requests: Sequence[Request]) -> Step:
        chosen = self.selection.record(runtime.name for runtime in self.runtimes)
        return Step(self.samples, chosen, digest_prompts(requests))

    def _requests_for(self, chosen: Sequence[Task]) -> list[Request]:
        """Make the requests for the chosen tasks.

        A task's requests are together, so that its programs arrive together and share its tests.
        """
        messages = {
            r.name: self.questions.messages(chosen, r, self.template, self.libraries) for r in self.runtimes
        }
        requests = []
        for task, runtime in product(chosen, self.runtimes):
            prompt = messages[runtime.name][task.question_id]
            digest = sha256_json(prompt)[:16]
            requests += [Request(task, runtime, sample, prompt, digest) for sample in range(self.samples)]
        return requests


def digest_prompts(requests: Sequence[Request]) -> str:
    return sha256_json({str(each.key): sha256_json(each.messages) for each in requests if not each.sample})
