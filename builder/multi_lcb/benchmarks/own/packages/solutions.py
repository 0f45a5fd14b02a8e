"""The solutions under a package's `submissions/`, each as one source in a language of ours."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from multi_lcb.benchmarks.own.entry import PASSES, FiledSolution, absence_of
from multi_lcb.benchmarks.own.packages.expectations import filed_verdicts, rules_for_solution
from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.joining import joined
from multi_lcb.benchmarks.own.packages.programs import program_files, program_paths, why_not_python_3
from multi_lcb.benchmarks.own.packages.yaml_keys import Keys, read_keys
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.judge.toolchains.runtime import Runtimes
from multi_lcb.support.wording import named

_FOLDER = "submissions"
# Contests run Python under PyPy, and set their time limits for that.
_PYTHON, _PYPY_VERSION = "pypy", (3, 9)
_BY_SUFFIX = {".py": _PYTHON, ".py3": _PYTHON, ".c++": "cpp", ".C": "cpp"}
_BY_CODE = {"python3": _PYTHON, "python3numpy": _PYTHON, "cppgmp": "cpp", "cgmp": "c"}


@dataclass
class PackageSolutions:
    filed: list[FiledSolution] = field(default_factory=list)
    timed: list[FiledSolution] = field(default_factory=list)
    """Those from which a missing time limit is derived."""
    review: list[str] = field(default_factory=list)


def read_solutions(files: PackageFiles, constants: Mapping[str, str], runtimes: Runtimes) -> PackageSolutions:
    """Read the solutions. One that cannot be used is left out, with a note."""
    found = PackageSolutions()
    left_out: defaultdict[str, list[str]] = defaultdict(list)
    listed = read_keys(files, f"{_FOLDER}/submissions.yaml")
    for folder in files.children(_FOLDER):
        for path in program_paths(files, f"{_FOLDER}/{folder}"):
            name = path.removeprefix(f"{_FOLDER}/")
            matching = rules_for_solution(listed, name)
            rules = Keys(listed.place, {key: each.get(key) for each in matching for key in each.values})
            try:
                language, code = _as_one_source(program_files(files, path, constants), rules, runtimes)
            except PackageError as error:
                left_out[str(error)].append(name)
                continue
            if not (verdicts := filed_verdicts(listed, name, code)):
                left_out["it is filed under no verdict"].append(name)
                continue
            found.filed.append(FiledSolution(name, language, code, verdicts))
            if verdicts == PASSES and rules.text("use_for_time_limit").lower() not in ("false", "no"):
                found.timed.append(found.filed[-1])
    found.review += [f"not run, since {why}: {named(names, 5)}" for why, names in left_out.items()]
    return found


def _as_one_source(texts: Mapping[str, str], rules: Keys, runtimes: Runtimes) -> tuple[str, str]:
    """Return a solution's language and its code."""
    by_language: defaultdict[str, list[str]] = defaultdict(list)
    for name in texts:
        if language := _language_of(name, runtimes):
            by_language[language].append(name)
    if "c" in by_language and "cpp" in by_language:
        by_language["cpp"] += by_language.pop("c")
    if code := rules.text("language"):
        runtime = runtimes.find(_BY_CODE.get(code, code))
        by_language = defaultdict(
            list, {runtime.name: by_language.get(runtime.name) or [*texts]} if runtime else {}
        )
    if len(by_language) != 1 or not texts:
        raise PackageError(
            "it mixes languages" if by_language and texts else "its language is not one of ours"
        )
    [(language, sources)] = by_language.items()
    if absence := absence_of(runtimes.get(language)):
        raise PackageError(f"this machine lacks {absence}")
    if language == _PYTHON and (
        problem := next(filter(None, (why_not_python_3(texts[n]) for n in sources)), None)
    ):
        raise PackageError(problem)
    if language == _PYTHON and not all(_parses_under_pypy(texts[name]) for name in sources):
        language = "python"
    return language, joined(language, sources, texts, rules.text("entrypoint"))


def _parses_under_pypy(source: str) -> bool:
    return why_not_python_3(source, _PYPY_VERSION) is None


def _language_of(name: str, runtimes: Runtimes) -> str | None:
    suffix = posixpath.splitext(name)[1]
    known = (runtime.name for runtime in runtimes if suffix in runtime.extensions)
    return _BY_SUFFIX.get(suffix) or next(known, None)
