"""What `/metrics` shows, in Prometheus's text format."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from multi_lcb.judge.remote.messages import JOBS, TESTS
from multi_lcb.model.verdicts import Verdict

_ROUTES = ("/judge", "/run_code", JOBS, TESTS)
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._verdicts = Counter(
            "multi_lcb_verdicts",
            "Judged programs.",
            ["route", "language", "verdict"],
            registry=registry,
        )
        self._requests = Counter(
            "multi_lcb_requests", "Requests by their status.", ["route", "status"], registry=registry
        )
        self._latency = Histogram(
            "multi_lcb_request_seconds",
            "Time to answer.",
            ["route"],
            buckets=_SECONDS,
            registry=registry,
        )
        self.queue_seconds = Histogram(
            "multi_lcb_queue_seconds", "How long programs waited.", buckets=_SECONDS, registry=registry
        )
        self.queue_length = Gauge("multi_lcb_queue_length", "Programs that wait.", registry=registry)
        self.running = Gauge("multi_lcb_running", "Programs that run.", registry=registry)
        self.workers = Gauge("multi_lcb_workers", "How many programs can run at once.", registry=registry)

    def count_verdict(self, route: str, language: str, verdict: Verdict) -> None:
        self._verdicts.labels(route, language, str(verdict)).inc()

    def count_request(self, path: str, status: int, seconds: float) -> None:
        route = path if path in _ROUTES else "other"  # a caller must not be able to make new series
        self._requests.labels(route, int(status)).inc()
        self._latency.labels(route).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
