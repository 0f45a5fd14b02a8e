"""What all routes share: the engine, what it offers, and the queue in front of it."""

import asyncio
import logging
from typing import TypeVar

from multi_lcb.evaluate.questions import open_questions
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import fingerprint
from multi_lcb.judge.jobs import Finding, GradingJob, Job
from multi_lcb.judge.remote.messages import About
from multi_lcb.judge.remote.toolchains import ServedToolchains
from multi_lcb.server.metrics import Metrics
from multi_lcb.server.offer import install_offer
from multi_lcb.server.queue import FairQueue
from multi_lcb.server.settings import ServerSettings
from multi_lcb.support import resources
from multi_lcb.support.errors import HarnessError, MultiLcbError

log = logging.getLogger(__name__)

Found = TypeVar("Found", bound=Finding)


class Service:
    def __init__(self, engine: Engine, settings: ServerSettings) -> None:
        self.settings, self.rules, self._engine = settings, engine.rules, engine
        self.questions = open_questions(settings.dataset, engine.settings) if settings.dataset else None
        self._offered = tuple(install_offer(engine, settings.languages, self.questions))
        # From here on, a job that needs another toolchain is refused before anything is solved or installed.
        self.rules.toolchains = ServedToolchains(
            engine.settings, lambda: self._offered, self.rules.toolchains
        )
        self._host = engine.host
        self.metrics = Metrics()
        self.metrics.workers.set_function(lambda: engine.size)
        # A cluster's workers are too far away to be handed one job at a time.
        places = (lambda: engine.capacity) if engine.settings.scheduler else (lambda: engine.size)
        self.queue = FairQueue(places, settings.max_queue, self.metrics)

    @property
    def about(self) -> About:
        return About(
            version=resources.version(),
            judge=fingerprint(()).judge,
            sandbox=self._host.sandbox,
            cold=self._host.cold,
            workers=self._engine.size,
            host_speed=self._host.speed,
            time_factor=self.rules.time_factor,
            highest_limits=self.settings.highest_limits,
            toolchains=self._offered,
        )

    def excess_of(self, job: GradingJob) -> str | None:
        """Say which of the job's limits is above the server's. A lower one could fail a right program."""
        limits = self.rules.stated_limits_of(job)
        asked = limits.given | {"cpu_seconds": job.task.grader.time_allowed(limits.cpu_seconds, 1)}
        for name, highest in self.settings.highest_limits.given.items():
            if not (asked[name] <= highest and limits.given[name] <= highest):
                return f"limits: the server allows a {name} of at most {highest:g}"
        return None

    async def perform(self, job: Job[Found], *, reuse: bool = True) -> Found:
        """Run a job that has its turn in the queue. Cancelling the caller stops the program.

        A HarnessError says that no job of its kind can run, as when a toolchain or the cluster is broken.
        """
        try:
            return await asyncio.wrap_future(self._engine.submit(job, reuse=reuse))
        except (MultiLcbError, OSError) as error:
            log.warning("a program could not be judged: %s", error)
            raise HarnessError(f"the server cannot judge: {error}") from None
