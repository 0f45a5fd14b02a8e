// Says what the figures on show leave out.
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
    yield "no scored task is among those chosen";
  }
}

function drawWarnings(view, { columns, disjoint }) {
  const found = [...columns].flatMap(([model, column]) =>
    [...warningsOf(model, column, view)].map((text) => ({ model, text })),
  );
  const alike = Map.groupBy(found, ({ text }) => text);
  const warnings = [...alike].map(([text, each]) => `${some(each.map(({ model }) => model.name))}: ${text}.`);
  const unknown = words(view.ids).filter((id) => !KEYS.has(id));
  if (unknown.length) warnings.unshift(`No task has the id ${some(unknown)}.`);
  if (!columns.size) warnings.unshift("No model matches.");
  if (disjoint.length)
    warnings.push(`The models have no task in common in ${languageList(disjoint)}, so each keeps its own.`);
  show(
    "warnings",
    warnings.map((warning) => el("li", {}, warning)),
  );
}
