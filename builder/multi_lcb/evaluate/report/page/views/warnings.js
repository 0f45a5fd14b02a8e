// Says what the figures on show leave out.
const MOST_WARNINGS = 4; // more would push the table off the first screen

function* warningsOf(model, column, view) {
  if (model.unfinished) yield `unfinished: ${model.unfinished}`;
  if (model.partial) yield `partial: ${model.partial}`;
  const errors = chosenSamples(model.tallies, view).filter(({ outcome }) => !outcome.scored);
  if (errors.length) {
    const kinds = distinct(errors.map(({ outcome }) => outcome.verdict)).join(", ");
    yield `incomplete: the scores leave out ${count(total(errors, "samples"), "sample")} (${kinds})`;
  }
  const tooFew = chosenSeries(model, view).filter((series) => series.tooFew.length);
  const short = tooFew.filter((series) => lacksSamples(series, chosenTasks(model, view)));
  if (short.length) {
    const languages = languageList(short.map(({ language }) => language));
    yield `pass@${view.k} needs ${view.k} samples of every task, and is not computed for ${languages}`;
  } else if (!chosenSeries(model, { ...view, languages: [] }).length) {
    yield model.tallies.length
      ? "no strict score, as the dataset had no generated tests"
      : "a leaderboard folder holds the paper score at pass@1 only";
  } else if (!column.size) {
    yield "no score on the chosen tasks and languages";
  }
}

function whyNothingIsChosen(view) {
  const tasks = distinct(chosenModels(view).flatMap((model) => model.tasks));
  const conditions = [
    view.find && `“${view.find}” in its name`,
    view.reasoning && `reasoning “${view.reasoning}”`,
  ];
  if (!tasks.length) return `No model has ${conditions.filter(Boolean).join(" and ")}.`;
  if (tasks.some(taskFilter(view))) return "";
  if (view.from && view.to && view.from > view.to)
    return `“From” (${view.from}) is after “To” (${view.to}), so no task is chosen.`;
  const ids = words(view.ids);
  if (ids.length && !ids.some((id) => KEYS.has(id))) return `No task has the id ${some(ids)}.`;
  if (tasks.some((task) => inWindow(task, view)))
    return "No task of these models meets all of the filters at once.";
  const days = daysOf(tasks);
  const dates = days.length ? `are dated ${days[0]} to ${days.at(-1)}` : "have no dates";
  return `No task lies within the chosen dates. The tasks of these models ${dates}.`;
}

function* warningsOfFilters(view, models) {
  const unknown = words(view.ids).filter((id) => !KEYS.has(id));
  if (unknown.length) yield `No task has the id ${some(unknown)}.`;
  if (!view.from && !view.to) return;
  const wanted = distinct(models.flatMap(({ tasks }) => tasks)).filter(
    taskFilter({ ...view, from: "", to: "" }),
  );
  const undated = distinct(wanted.filter(({ day }) => !day).map(({ id }) => id));
  if (undated.length) yield `The chosen dates leave out ${count(undated.length, "task")} without a date.`;
}

function warningsOfModels(view, columns) {
  const found = [...columns].flatMap(([model, column]) =>
    [...warningsOf(model, column, view)].map((text) => ({ model, text })),
  );
  const alike = Map.groupBy(found, ({ text }) => text);
  return [...alike].map(([text, each]) => `${some(each.map(({ model }) => model.name))}: ${text}.`);
}

function drawWarnings(view, { columns, whyNothing }) {
  const warnings = whyNothing
    ? [whyNothing]
    : [...warningsOfFilters(view, [...columns.keys()]), ...warningsOfModels(view, columns)];
  const more = warnings.slice(MOST_WARNINGS);
  const folded = () =>
    el(
      "div",
      {},
      more.map((warning) => el("div", {}, warning)),
    );
  show(
    "warnings",
    warnings.slice(0, MOST_WARNINGS).map((warning) => el("li", {}, warning)),
    more.length > 0 && el("li", {}, expandable(count(more.length, "more warning"), folded)),
  );
}
