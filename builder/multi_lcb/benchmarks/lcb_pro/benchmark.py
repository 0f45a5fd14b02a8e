"""LiveCodeBench-Pro: contest packages, each with its own limits and checker program."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow

from multi_lcb.benchmarks.errata import Erratum, refuse_other_keys
from multi_lcb.benchmarks.hub_upstream import HubRepo
from multi_lcb.benchmarks.interface import Benchmark, ConversionSettings
from multi_lcb.benchmarks.lcb_pro.archive import MOST_SOURCE_MB
from multi_lcb.benchmarks.lcb_pro.conversion import described, lacks_testlib
from multi_lcb.benchmarks.lcb_pro.package import CHECKER_LANGUAGE, TESTLIB
from multi_lcb.benchmarks.lcb_pro.unpacking import PackageSource, convert_packages
from multi_lcb.benchmarks.lcb_pro.upstream import read_problems
from multi_lcb.benchmarks.review import ConvertedTask, warn_of_notes
from multi_lcb.benchmarks.sources import Pulled
from multi_lcb.benchmarks.unstored import ERRATUM_KEYS
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import Rules, fingerprint
from multi_lcb.store.work_cache import WorkCache
from multi_lcb.support import progress
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json
from multi_lcb.support.resources import HUB_PINS, SAMPLE
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

_NAME_TESTLIB = (
    "and no copy of it is named. Get it from https://github.com/MikeMirzayanov/testlib, and give "
    "its path as --testlib, or as `testlib` in params.yaml."
)
_WHY_NO_OTHER_KEYS = "its package decides. Only `gradable`, `exclude` and `interactor` apply to such a task."


class LiveCodeBenchPro(Benchmark):
    title = "Multi-LCB-Pro"
    upstream_title = "LiveCodeBench-Pro"
    repos = (
        HubRepo(HUB_PINS / "lcb-pro.yaml", re.compile(r"data/[^/]+\.parquet"), "Parquet file under data/"),
        HubRepo(
            HUB_PINS / "lcb-pro-testcases.yaml",
            re.compile(r"[^/]+\.zip"),
            "zip of tests under testcases/",
            folder="testcases/",
        ),
    )
    sample = SAMPLE / "lcb-pro" / "upstream"

    def check_settings(self, settings: ConversionSettings) -> None:
        super().check_settings(settings)
        if not _read_testlib(settings.testlib) and settings.source == "hub":
            raise InputError(
                f"{TESTLIB} is included by the checkers of {self.upstream_title}, {_NAME_TESTLIB}"
            )

    def convert(self, pulled: Pulled, settings: ConversionSettings) -> list[ConvertedTask]:
        """Convert a package at a time. One whose zip and rules are unchanged is kept."""
        store, testlib = settings.store, _read_testlib(settings.testlib)
        reuse = settings.judge.cache or not settings.validate
        cache = WorkCache(
            store.cache_folder / "packages.jsonl", ConvertedTask, [convert_packages], reuse=reuse
        )
        rules = _digest_rules(settings, testlib)
        packages = {
            cache.key(rules, *package.inputs): package
            for package in _packages(pulled, self.load_errata(settings.errata), settings.errata)
        }
        done = {key: saved for key in packages if (saved := cache.get(key))}
        stale = {key: package for key, package in packages.items() if key not in done}
        if not testlib:
            _refuse_if_testlib_is_needed(list(stale.values()))
        with Engine(settings.judge) as engine:
            results = convert_packages(stale, store, testlib, engine if settings.validate else None)
            for result in progress.track(results, "convert", len(stale)):
                done[result.key] = result.converted
                if not result.checker_failed:
                    cache.put(result.key, result.converted, store.files_for_cache([result.converted.task]))
        cache.save()
        log.info(
            "convert: %s converted, %d unchanged", counted(len(stale), "task"), len(packages) - len(stale)
        )

        converted = []
        for key, package in packages.items():
            task, notes, problem = done[key].task, done[key].notes, package.problem
            notes = replace(notes, review=[*problem.review, *notes.review])
            converted.append(ConvertedTask(described(task, problem), notes))
        warn_of_notes(converted)
        return converted

    def sample_references(self, generates_tests: bool) -> dict[str, Path]:
        return {"sample": SAMPLE / "references"}


def _packages(pulled: Pulled, errata: Mapping[str, Erratum], errata_file: Path | None) -> list[PackageSource]:
    """Pair each problem with its zip and its erratum."""
    files, digests = pulled.files(), {file.name: file.sha256 for file in pulled.index.files}
    problems = read_problems(files)
    zips = {name for name in files if name.endswith(".zip")}
    if strays := sorted(zips - {problem.package for problem in problems}):
        log.warning("left out, since no problem has that id: %s", named(strays))
    packages = []
    for problem in problems:
        erratum = errata.get(problem.row.problem_id, Erratum(problem.row.problem_id))
        refuse_other_keys(erratum, ERRATUM_KEYS, errata_file, _WHY_NO_OTHER_KEYS)
        packages.append(
            PackageSource(problem, files.get(problem.package), digests.get(problem.package), erratum)
        )
    return packages


def _digest_rules(settings: ConversionSettings, testlib: bytes) -> str:
    """Digest what decides every package's task, besides the converting code."""
    judge = None
    if settings.validate:
        judge = fingerprint([Rules(settings.judge).toolchains.get(CHECKER_LANGUAGE)])
    return sha256_json([pyarrow.__version__, testlib.hex(), repr(judge)])


def _read_testlib(path: Path | None) -> bytes:
    """Read the user's testlib.h. Return no bytes if none is named."""
    if path is None:
        return b""
    try:
        with path.expanduser().open("rb") as stream:
            content = stream.read((MOST_SOURCE_MB << 20) + 1)
    except OSError as error:
        raise InputError(f"testlib: {path}: {error.strerror}") from None
    if len(content) > MOST_SOURCE_MB << 20:
        raise InputError(f"testlib: {path} is larger than the limit of {MOST_SOURCE_MB} MB")
    return content


def _refuse_if_testlib_is_needed(packages: Sequence[PackageSource]) -> None:
    needy = [each.problem.row.problem_id for each in packages if each.path and lacks_testlib(each.path)]
    if needy:
        tasks = f"{counted(len(needy), 'task')} ({named(needy)})"
        raise InputError(f"{TESTLIB} is included by the checkers of {tasks}, {_NAME_TESTLIB}")
