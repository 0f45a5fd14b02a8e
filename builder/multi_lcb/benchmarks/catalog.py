"""The benchmarks that can be built. Each is imported only when it is asked for."""

import pkgutil
from dataclasses import dataclass
from typing import TYPE_CHECKING

from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.benchmarks.interface import Benchmark


@dataclass(frozen=True)
class CatalogEntry:
    benchmark: str
    """Its class, as `module:name`."""
    publishes_tests: bool = False
    """Whether anyone can download its hidden tests, so that a report may show them.

    The runner's facts are here so that it starts without importing a conversion.
    """
    has_fixed_ids: bool = True
    """Whether an id means the same task in every dataset. Two users' own problems may share their ids."""


CATALOG = {
    "lcb": CatalogEntry("multi_lcb.benchmarks.lcb.benchmark:LiveCodeBench", publishes_tests=True),
    "bigcodebench": CatalogEntry(
        "multi_lcb.benchmarks.bigcodebench.benchmark:BigCodeBench", publishes_tests=True
    ),
    "lcb-pro": CatalogEntry("multi_lcb.benchmarks.lcb_pro.benchmark:LiveCodeBenchPro"),
    "own": CatalogEntry("multi_lcb.benchmarks.own.benchmark:OwnProblems", has_fixed_ids=False),
}
"""By the name that users and manifests call each benchmark."""

DEFAULT_BENCHMARK = "lcb"


def benchmark_names() -> list[str]:
    return list(CATALOG)


def catalog_entry(name: str) -> CatalogEntry:
    if name not in CATALOG:
        raise InputError(f"unknown benchmark {name!r}: choose from {', '.join(CATALOG)}")
    return CATALOG[name]


def benchmark_named(name: str) -> "Benchmark":
    benchmark: Benchmark = pkgutil.resolve_name(catalog_entry(name).benchmark)(name)
    return benchmark


def all_benchmarks() -> list["Benchmark"]:
    return [benchmark_named(name) for name in CATALOG]
