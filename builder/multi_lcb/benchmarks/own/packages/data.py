"""The tree of a package's tests, with the settings that each group inherits."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from multi_lcb.benchmarks.own.packages.config import PackageConfig
from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.yaml_keys import Keys, read_keys
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.support.wording import counted, named

SAMPLE, SECRET = "data/sample", "data/secret"

_GROUP_FILES = ("testdata.yaml", "test_group.yaml")
_GENERATORS = "generators/generators.yaml"
_MOST_NAMED = 4


@dataclass(frozen=True)
class DataCase:
    """One test of a package."""

    name: str
    """Its path without a suffix, such as `data/secret/group1/03`."""
    answer_file: str | None
    """Only an interactive problem may have none."""
    settings: Keys
    """Its own, over those of its groups."""

    @property
    def input_file(self) -> str:
        return f"{self.name}.in"

    def flags(self, kind: str, program: str = "") -> tuple[str, ...]:
        """Return the arguments of an `input_validator` or an `output_validator` with this name."""
        key = f"{kind}_args" if f"{kind}_args" in self.settings else f"{kind}_flags"
        if not isinstance(self.settings.get(key), dict):
            return self.settings.words(key)
        by_name = self.settings.section(key)
        if "flags" in by_name:
            return by_name.words("flags") if program in ("", by_name.text("name")) else ()
        return by_name.words(program)


@dataclass(frozen=True)
class DataGroup:
    """A folder of tests."""

    name: str
    own: Keys
    """What its own file says."""
    settings: Keys
    """The same, over what it inherits."""
    cases: tuple[DataCase, ...]
    groups: tuple["DataGroup", ...]

    def all_cases(self) -> list[DataCase]:
        """List the tests at any depth, in the order in which a contest runs them."""
        cases = [*self.cases, *(case for group in self.groups for case in group.all_cases())]
        return sorted(cases, key=lambda case: case.name.split("/"))


def read_test_data(files: PackageFiles, config: PackageConfig) -> tuple[DataGroup, DataGroup]:
    """Return the samples and the secret tests. Raises a PackageError if a test is missing."""
    files.below("data")  # which refuses links that loop
    shared = _group_keys(files, "data", config.constants)
    sample, secret = (_read_group(files, config, folder, shared) for folder in (SAMPLE, SECRET))
    _require_complete(files, len(secret.all_cases()))
    return sample, secret


def _group_keys(files: PackageFiles, folder: str, constants: Mapping[str, str]) -> Keys:
    old, new = (read_keys(files, f"{folder}/{name}", constants) for name in _GROUP_FILES)
    return _over(new, old)


def _over(own: Keys, inherited: Keys) -> Keys:
    return Keys(own.place, {**inherited.values, **own.values}) if own.values else inherited


def _read_group(files: PackageFiles, config: PackageConfig, folder: str, inherited: Keys) -> DataGroup:
    own = _group_keys(files, folder, config.constants)
    settings, cases, groups = _over(own, inherited), [], []
    for name in (f"{folder}/{child}" for child in files.children(folder)):
        if name.endswith(".files"):
            raise PackageError(f"a solution must read the files in {name}, and gets only standard input here")
        if files.is_folder(name):
            groups.append(_read_group(files, config, name, settings))
        elif name.endswith(".in"):
            cases.append(_read_case(files, config, name.removesuffix(".in"), settings))
    return DataGroup(folder, own, settings, tuple(cases), tuple(each for each in groups if each.all_cases()))


def _read_case(files: PackageFiles, config: PackageConfig, name: str, inherited: Keys) -> DataCase:
    settings = _over(read_keys(files, f"{name}.yaml", config.constants), inherited)
    if settings.words("args"):
        raise PackageError(f"a solution gets arguments on {name}, and gets only standard input here")
    # Older packages call an answer `.out`. Beside an `.ans`, that is an example of a right output.
    answer = next((name + suffix for suffix in (".ans", ".out") if name + suffix in files), None)
    if answer is None and not config.interactive:
        raise PackageError(f"{name}.in has no answer: {posixpath.basename(name)}.ans is missing")
    return DataCase(name, answer, settings)


def _require_complete(files: PackageFiles, count: int) -> None:
    """Refuse a package that has lost tests. They are often the largest, which stop the slow programs."""
    if missing := sorted(set(_missing_files(files))):
        raise PackageError(
            f"it lacks {named(missing, _MOST_NAMED)}, so a wrong program could pass. "
            "Restore those files, or delete what is left of their tests"
        )
    if (planned := _planned_count(files)) > count:
        raise PackageError(
            f"{_GENERATORS} lists {counted(planned, 'secret test')}, and {SECRET} holds {count:,}. "
            "Generate them first, with BAPCtools' `bt generate`"
        )
    if not count:
        raise PackageError(f"it has no tests in {SECRET}")


def _missing_files(files: PackageFiles) -> Iterator[str]:
    for name in (f"{SECRET}/{each}" for each in files.below(SECRET)):
        stem, suffix = posixpath.splitext(name)
        if suffix in (".in", ".ans", "") and files.leads_nowhere(name):
            yield files.resolved(name) or f"the target of {name}, which is outside the package"
        elif suffix == ".ans" and f"{stem}.in" not in files:
            yield f"{stem}.in"


def _planned_count(files: PackageFiles) -> int:
    """Count the secret tests that BAPCtools would generate, or fewer. Repositories often leave them out."""

    def count(node: object) -> int:
        if not isinstance(node, dict):
            return int(bool(node))
        if "data" not in node:
            return int(not {"generate", "copy", "in"}.isdisjoint(node))
        parts = node["data"] if isinstance(node["data"], list) else [node["data"]]
        return sum(count(child) for part in parts if isinstance(part, dict) for child in part.values())

    try:
        return count(read_keys(files, _GENERATORS).section("data").get("secret"))
    except PackageError:  # the file is no part of the format, and another tool may own the name
        return 0
