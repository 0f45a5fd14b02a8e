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

// `columns` and `own` have a column for each chosen model.
function chooseColumns(view) {
  const own = new Map(chosenModels(view).map((model) => [model, ownColumn(model, view)]));
  return { own, columns: view.common && own.size > 1 ? onCommonTasks(own, view) : own };
}
