// The twin of filters.py and scores.py. A column is one model's scores of one kind, in a Map by language.
const words = (text) => text.split(/[\s,;]+/).filter(Boolean);
const allows = (chosen, value) => !chosen.length || chosen.includes(value ?? UNKNOWN);

function inWindow({ day }, { from, to }) {
  if (!from && !to) return true;
  return Boolean(day) && (!from || day >= from) && (!to || day <= to);
}

function taskFilter(view) {
  const ids = new Set(words(view.ids));
  return (task) =>
    inWindow(task, view) &&
    allows(view.difficulty, task.difficulty) &&
    allows(view.platform, task.platform) &&
    (!ids.size || ids.has(task.id));
}

function chosenModels(view) {
  const wanted = words(view.find.toLowerCase());
  const isWanted = ({ name }) => !wanted.length || wanted.some((word) => name.toLowerCase().includes(word));
  return MODELS.filter((model) => isWanted(model) && (!view.reasoning || model.reasoning === view.reasoning));
}

// Of a model's tallies or failures.
function chosenSamples(samples, view) {
  const keeps = taskFilter(view);
  return samples.filter(({ task, language }) => keeps(task) && allows(view.languages, language));
}

const chosenTasks = (model, view) => flagsOf(model.tasks.filter(taskFilter(view)).map(({ key }) => key));

const chosenSeries = (model, view) =>
  model.series.filter(
    ({ language, score, k }) =>
      score === view.score && k === Number(view.k) && allows(view.languages, language),
  );

const lacksSamples = ({ tooFew }, chosen) => tooFew.some((key) => chosen[key]);

function ownColumn(model, view) {
  const chosen = chosenTasks(model, view);
  const computed = chosenSeries(model, view).filter((series) => !lacksSamples(series, chosen));
  const column = computed.map((series) => [series.language, only(series, chosen)]);
  return new Map(column.filter(([, { keys }]) => keys.length));
}

// By language, the keys of the tasks that have a result that is not an error.
function scoredKeys(model, view) {
  if (!model.tallies.length) {
    const column = ownColumn(model, { ...view, score: "paper", k: 1 });
    return new Map([...column].map(([language, { keys }]) => [language, keys]));
  }
  const scored = chosenSamples(model.tallies, view).filter(({ outcome }) => outcome.scored);
  const byLanguage = Map.groupBy(scored, ({ language }) => language);
  return new Map(
    [...byLanguage].map(([language, tallies]) => [language, tallies.map(({ task }) => task.key)]),
  );
}

// The keys that are in every list.
function sharedKeys(lists) {
  const [shortest, ...others] = distinct(lists).sort((a, b) => a.length - b.length);
  const holders = others.map((keys) => flagsOf(keys));
  return distinct(shortest).filter((key) => holders.every((flags) => flags[key]));
}

// The columns on the tasks that all have. Where there are none, each keeps its own, and `disjoint` has the language.
function onCommonTasks(own, view) {
  const columns = new Map([...own].map(([model, column]) => [model, new Map(column)]));
  const scored = [...own.keys()].map((model) => scoredKeys(model, view));
  const disjoint = [];
  for (const language of LANGUAGES) {
    const rivals = [...columns.values()].filter((column) => column.has(language));
    if (!rivals.length) continue;
    const lists = [
      ...scored.map((keys) => keys.get(language)),
      ...rivals.map((column) => column.get(language).keys),
    ];
    const keys = sharedKeys(lists.filter(Boolean));
    if (!keys.length) disjoint.push(language);
    else for (const column of rivals) column.set(language, { keys, values: column.get(language).values });
  }
  return { columns, disjoint };
}

// `columns` and `own` have a column for each chosen model.
function chooseColumns(view) {
  const own = new Map(chosenModels(view).map((model) => [model, ownColumn(model, view)]));
  return { own, ...(view.common ? onCommonTasks(own, view) : { columns: own, disjoint: [] }) };
}
