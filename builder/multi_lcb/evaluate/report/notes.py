"""What a reader must know before quoting a figure: what was left out, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Sized

from multi_lcb.evaluate.report.results import Results
from multi_lcb.evaluate.report.rows import Breakdown, sides_of_cutoff, uncut_at_cutoff
from multi_lcb.evaluate.report.scores import Report, Series, shared_tasks
from multi_lcb.evaluate.report.setups import differing
from multi_lcb.evaluate.report.text import split
from multi_lcb.support import wording
from multi_lcb.support.wording import counted

_MOST_NAMED = 5


def notes(report: Report, by: Sequence[Breakdown] = ()) -> list[str]:
    of_figures = [*_comparison(report), *_averages(report), *_cutoff(report), *_breakdowns(report, by)]
    return [*setup_warnings(report), *input_notes(report), *of_figures]


def input_notes(report: Report) -> list[str]:
    """Return the notes that stay true when the page's controls choose among the tasks."""
    inside = {results.model: results for results in report.models}
    found = []
    for results in report.everyone:
        said = [*_of_run(results), *_outside(report, results, results.model in inside)]
        if results.model in inside:
            series = [one for one in report.own if one.model == results.model]
            said += [
                *_left_out(report, inside[results.model]),
                *_without_k(report, inside[results.model], series),
            ]
        found += [f"{results.model}: {note}." for note in said]
    if boards := [results.model for results in report.models if results.recorded]:
        beyond = [f"pass@{k}" for k in report.settings.k if k > 1]
        missing = f"; not computed: {', '.join(beyond)}" if beyond else ""
        found.append(f"A leaderboard folder holds the paper score at pass@1 only ({_some(boards)}){missing}.")
    runs = [results for results in report.models if results.samples]
    without = [results.model for results in runs if "strict" not in results.scores]
    if without and len(without) < len(runs):
        found.append(f"There is no strict score for {_some(without)}: the dataset had no generated tests.")
    return [*_unmatched(report), *found]


def setup_warnings(report: Report) -> list[str]:
    found = []
    if on_sample := [one.model for one in report.models if any(setup.on_the_sample for setup in one.setups)]:
        found.append(f"{_some(on_sample)} ran on the sample problems, which are not the benchmark.")
    if names := differing(report):
        found.append(f"The runs were not made alike. They differ in: {', '.join(names)}.")
    if "dataset" in names:
        found.append("The runs were judged on different builds of the dataset, so a task's tests may differ.")
    return found


def _unmatched(report: Report) -> Iterator[str]:
    filters = report.settings.filters
    if unknown := filters.unknown_ids(report.everyone):
        yield f"No model has a result for {counted(len(unknown), 'id')} of --ids ({_some(unknown)})."
    if absent := [language for language in filters.languages if language not in report.titles]:
        yield f"No model has a result in {', '.join(absent)}."


def _some(names: Sequence[str]) -> str:
    return wording.named(names, _MOST_NAMED)


def _of_run(results: Results) -> Iterator[str]:
    if results.samples and len(results.setups) > 1:
        yield f"joined from {len(results.setups)} runs in different languages"
    if results.other_checkpoint:
        yield "its endpoint named another model than a run of the same name had (`served_by` in run.json)"
    if results.partial:
        yield f"partial, and not comparable with a full run: {results.partial}"
    if results.near_time_limit:
        speed = f" on a host of speed {results.host_speed:.2f}" if results.host_speed else ""
        near = counted(results.near_time_limit, "verdict")
        yield f"{near} came within a quarter of the time limit{speed}, and may differ on a slower one"
    if results.unfinished:
        yield f"the run is unfinished: {results.unfinished}"
    if absent := results.without_completion:
        yield f"{counted(len(absent), 'task')} had no completion to judge, so no result ({_some(absent)})"
    if unknown := results.unknown_ids:
        yield f"{counted(len(unknown), 'id')} in the judged file matched no task ({_some(unknown)})"


def _outside(report: Report, results: Results, has_tasks: bool) -> Iterator[str]:
    filters = report.settings.filters
    if not has_tasks:
        yield f"left out, since none of its results is chosen ({filters})"
        return
    undated = [task for task, facts in results.tasks.items() if not facts.day]
    if undated and not filters.window.contains(None):
        yield f"the window leaves out {counted(len(undated), 'task')} without a date ({_some(undated)})"


def _left_out(report: Report, results: Results) -> Iterator[str]:
    if errors := [sample for sample in results.samples if not sample.verdict.scored]:
        kinds = Counter(sample.verdict for sample in errors)
        named = [f"{sample.question_id}/{sample.language}/{sample.number}" for sample in errors]
        rows = " and ".join(counted(count, f"{verdict} row") for verdict, count in kinds.items())
        yield f"incomplete: {rows} left out of the scores ({_some(named)}); repeat the run's command to retry"
    if ungradable := sorted({sample.question_id for sample in results.samples if not sample.gradable}):
        yield f"corrected leaves out {counted(len(ungradable), 'ungradable task')} ({_some(ungradable)})"
    for score in results.scores:
        untold = [one for one in results.samples if one.verdict.scored and score not in one.scores]
        if untold:
            ids = sorted({sample.question_id for sample in untold})
            yield f"{score} leaves out {counted(len(untold), 'sample')} with no verdict ({_some(ids)})"
    tasks: dict[str, Sized] = {**results.samples_by_task(), **results.recorded}
    if short := [name for name in report.titles if name in tasks and len(tasks[name]) < len(results.tasks)]:
        yield f"some of its {len(results.tasks):,} tasks have no result in {report.language_list(short)}"


def _without_k(report: Report, results: Results, series: list[Series]) -> Iterator[str]:
    sizes = Counter((sample.language, sample.question_id) for sample in results.samples)
    for k in report.settings.k:
        at_k = [one for one in series if one.k == k]
        if too_few := {(one.language, task) for one in at_k for task in one.too_few}:
            languages = dict.fromkeys(one.language for one in at_k if one.too_few)
            fewest = min(sizes[key] for key in too_few)
            tasks = sorted({task for _, task in too_few})
            yield (
                f"pass@{k} is not computed for {report.language_list(languages)}: it needs {k} samples of "
                f"every task, and {counted(len(tasks), 'task')} had fewer, down to {fewest} ({_some(tasks)})"
            )
        lost = sorted({task for one in at_k if not one.too_few for task in one.lost})
        if k > 1 and lost:
            short = f"{counted(len(lost), 'task')} that errors left short of samples"
            yield f"pass@{k} leaves out {short} ({_some(lost)})"


def _comparison(report: Report) -> Iterator[str]:
    computed = [series for series in report.own if series.computed]
    shared = shared_tasks(report.models, computed)
    lacking: list[Series] = []
    common_sizes: set[int] = set()
    for series in computed:
        tasks = shared[series.language, series.score, series.k]
        if not tasks or not tasks <= series.values.keys():
            lacking.append(series)
        elif len(tasks) < len(series.values):
            common_sizes.add(len(tasks))
    alike = defaultdict(list)
    for model, parts in split(lacking, lambda one: one.model).items():
        overlaps = any(shared[one.language, one.score, one.k] & one.values.keys() for one in parts)
        languages = report.language_list(dict.fromkeys(one.language for one in parts))
        alike[f"{'too few tasks' if overlaps else 'no task'} in common in {languages}"].append(model)
    for fault, names in alike.items():
        yield (
            f"{_some(names)}: {fault} with the other models. "
            "The figures there rest on other tasks, and are not comparable."
        )
    if common_sizes and report.settings.own_tasks:
        yield "Each model is scored on its own tasks, which differ. Paired differences use the common tasks."
    elif common_sizes:
        size = counted(max(common_sizes), "common task")
        if len(common_sizes) > 1:
            size = f"{min(common_sizes):,} to {size}"
        fewest = sorted(
            (min(map(len, one.scored_tasks().values()), default=0), one.model) for one in report.models
        )
        own = _some([f"{model} has {count:,}" for count, model in fewest])
        yield (
            f"The models have scores for different tasks ({own}) and are compared on the {size}. "
            "--own-tasks scores each on all of its own."
        )


def _averages(report: Report) -> Iterator[str]:
    covered = defaultdict(list)
    for series in report.series:
        covered[series.model, series.score, series.k].append(series.language)
    averages: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for (model, score, k), languages in covered.items():
        if len(languages) > 1:
            alike = all(others == languages for key, others in covered.items() if key[0] == model)
            name = model if alike else f"{model} {score} pass@{k}"
            names = averages[tuple(languages)]
            if name not in names:
                names.append(name)
    for group, names in averages.items():
        whose = f" of {_some(names)}" if len(averages) > 1 else ""
        yield f"The average{whose} covers {len(group)} languages: {report.language_list(group)}."
    if len(averages) > 1:
        yield "Averages over different languages are not comparable."


def _cutoff(report: Report) -> Iterator[str]:
    if (cutoff := report.settings.cutoff) is None:
        return
    own = report.on_own_tasks()
    for side, words in (("before", "on or before"), ("after", "after")):
        if lacking := [one.model for one in report.models if side not in sides_of_cutoff(own, one.model)]:
            named = ", ".join(lacking)
            yield f"{named}: no scored task is dated {words} {cutoff}, so there is no change to show."
    if uncut := uncut_at_cutoff(report):
        yield f"{_some(uncut)}: the change is on its own tasks, as the common ones lie on one side."
    yield (
        f"'before' includes {cutoff}. A drop after it may be contamination, or harder contests: "
        "compare with a model whose cutoff is earlier."
    )


def _breakdowns(report: Report, by: Sequence[Breakdown]) -> Iterator[str]:
    """Say why each breakdown that was asked for is missing."""
    baseline = report.settings.baseline
    if Breakdown.TOKENS in by:
        uncounted = [one.model for one in report.models if all(s.tokens is None for s in one.samples)]
        if uncounted:
            yield f"No token counts were recorded for {_some(uncounted)}."
    if Breakdown.CAUSE in by:
        lacking = [
            one.model
            for one in report.models
            if not (one.samples and 1 in report.settings.k and one.languages > {baseline})
        ]
        if lacking:
            needs = f"a run's verdicts in {baseline} and another language, and k = 1"
            yield f"There are no causes of gaps for {_some(lacking)}: they need {needs}."
    if Breakdown.FLIP in by and len(report.models) < 2:
        yield "Flipped tasks need a second run."
