"""Makes a package's stored tests, and the grader that marks them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from multi_lcb.benchmarks.own.packages.config import PackageConfig
from multi_lcb.benchmarks.own.packages.data import DataCase, DataGroup
from multi_lcb.benchmarks.own.packages.files import MOST_TEST_MB, PackageFiles
from multi_lcb.benchmarks.own.packages.full_marks import Needed, needed_scores, require_every_test_counts
from multi_lcb.benchmarks.own.packages.jury_runs import JuryCall, ask_jury
from multi_lcb.benchmarks.own.packages.programs import jury_assets, only_program
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.judge.checkers.kattis_default import read_flags
from multi_lcb.model.graders import (
    Asset,
    Checker,
    Grader,
    GroupRules,
    InteractiveGrader,
    Interactor,
    TestsGrader,
)
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.judge.engine import Engine


@dataclass(frozen=True)
class CaseContent:
    """All that decides a test. Subtasks share tests, and those with equal content are stored once."""

    input: str
    answer: str
    flags: tuple[str, ...]


def case_contents(
    files: PackageFiles, config: PackageConfig, cases: Sequence[DataCase]
) -> dict[str, CaseContent]:
    """Read each test, by its name. A file is read once, however many links lead to it."""

    @cache
    def text_at(target: str) -> str:
        return files.text(target, MOST_TEST_MB)

    def text(name: str | None) -> str:
        return text_at(files.resolved(name) or name) if name else ""

    return {
        case.name: CaseContent(
            text(case.input_file),
            text(case.answer_file),
            config.validator_flags + case.flags("output_validator"),
        )
        for case in cases
    }


def output_validator(
    files: PackageFiles, config: PackageConfig, engine: "Engine | None"
) -> tuple[Asset, ...]:
    """Read the checker or the interactor, if the package has one. An engine makes sure that it compiles."""
    if config.validator_folder is None:
        return ()
    role = "interactor" if config.interactive else "checker"
    assets = jury_assets(files, only_program(files, config.validator_folder), role, config.constants)
    if engine:
        ask_jury(engine, role, assets, [])
    return assets


def scores_needed(
    files: PackageFiles, config: PackageConfig, secret: DataGroup, engine: "Engine"
) -> dict[str, Needed]:
    """Return the score that each test needs for full marks, where a test can be accepted with less."""
    require_every_test_counts(secret)
    if not config.validator_scores:
        return {}
    if config.minimises:
        raise PackageError(
            "its score is to be made as low as possible, so no score is known to be full marks"
        )

    @cache
    def grader() -> tuple[Asset, ...]:
        return jury_assets(files, only_program(files, "graders"), "grader", config.constants)

    def grade(flags: tuple[str, ...], scores: list[float]) -> float | None:
        lines = "".join(f"AC {score!r}\n" for score in scores)
        [reply] = ask_jury(engine, "grader", grader(), [JuryCall(flags, lines.encode())])
        if reply.status is None:
            raise PackageError("its grader passed a limit on time, memory or output")
        try:
            verdict, score = reply.stdout.split()
            return float(score) if reply.status == 0 and verdict == "AC" else None
        except ValueError:
            return None

    return needed_scores(secret, grade, legacy=config.legacy)


def rules_of(flags: tuple[str, ...], needs: Sequence[Needed]) -> GroupRules:
    """Return the rules of a test that stands for several, each with a score that it needs."""
    return GroupRules(
        flags=flags,
        least_score=max((each.least for each in needs if each.least is not None), default=None),
        most_score=min((each.most for each in needs if each.most is not None), default=None),
    )


def grader_of(config: PackageConfig, assets: Sequence[Asset], rules: Mapping[int, GroupRules]) -> Grader:
    """Make the grader. `rules` are by the index of their test."""
    indices: defaultdict[GroupRules, list[int]] = defaultdict(list)
    for index, of_test in rules.items():
        indices[of_test].append(index)
    commonest, *others = sorted(indices, key=lambda each: -len(indices[each]))
    groups = (*(replace(each, tests=tuple(indices[each])) for each in others), commonest)
    if groups == (GroupRules(),):
        groups = ()
    if not assets:
        for group in groups:
            _require_known_flags(group.flags)
        return TestsGrader(Checker(convention="kattis", groups=groups))
    main, *beside = (asset.name for asset in assets)
    if config.interactive:
        return InteractiveGrader(
            Interactor(program=main, files=tuple(beside), convention="kattis", groups=groups)
        )
    return TestsGrader(Checker(program=main, files=tuple(beside), convention="kattis", groups=groups))


def _require_known_flags(flags: tuple[str, ...]) -> None:
    try:
        read_flags(flags)
    except InputError as error:
        raise PackageError(f"its comparison's flags cannot be used: {error}") from None
