// The twin of standings.py.
const REASONS_APART = ["", "other tasks", "other languages", "partial or unfinished"];

const countsIn = (column) => [...column.values()].map(({ keys }) => keys.length);
const sameLanguages = (a, b) => String([...a.keys()]) === String([...b.keys()]);

// A text that is the same for lists of the same tasks.
const SPELLINGS = new WeakMap();

function spellingOf(keys) {
  if (!SPELLINGS.has(keys)) SPELLINGS.set(keys, new TextDecoder().decode(flagsOf(keys)));
  return SPELLINGS.get(keys);
}

const coverageOf = (column) => [...column].map(([name, { keys }]) => `${name} ${spellingOf(keys)}`).join();

// Of the groups of models with one coverage, the one that fills the most cells, then the one with the most tasks.
// A single model comes last, as it compares nothing.
function rankedGroup(entries) {
  const whole = entries.filter(({ model, column }) => isWhole(model) && column.size);
  const groups = [...Map.groupBy(whole, ({ column }) => coverageOf(column)).values()];
  const several = (group) => Number(group.length > 1);
  const cells = (group) => group.length * group[0].column.size;
  const tasks = (group) => sum(countsIn(group[0].column));
  return (
    groups.sort((a, b) => several(b) - several(a) || cells(b) - cells(a) || tasks(b) - tasks(a))[0] ?? []
  );
}

function whyApart(entry, ranked) {
  if (ranked.includes(entry)) return "";
  if (!isWhole(entry.model)) return "partial or unfinished";
  return ranked.length && sameLanguages(entry.column, ranked[0].column) ? "other tasks" : "other languages";
}

// Ranks the models in one language, or by their average: the ranked from the best down, then the others by reason.
function rankedBy(standings, name) {
  const inUse = (column) => new Map([...column].filter(([language]) => [AVERAGE, language].includes(name)));
  const entries = standings.map((standing) => ({
    standing,
    model: standing.model,
    column: inUse(standing.column),
    score: Number((standing.figures.get(name) ?? overall(standing.figures)).value.toFixed(12)),
  }));
  const ranked = rankedGroup(entries);
  for (const entry of entries) {
    entry.apart = whyApart(entry, ranked);
    const better = ranked.filter(({ score }) => score > entry.score);
    entry.rank = entry.apart || ranked.length < 2 ? null : 1 + better.length;
  }
  const reason = ({ apart }) => REASONS_APART.indexOf(apart);
  return entries
    .sort((a, b) => reason(a) - reason(b) || b.column.size - a.column.size || b.score - a.score)
    .map(({ standing, apart, rank }) => ({ ...standing, apart, rank }));
}

function standingsOf({ columns, own }) {
  const standings = [...columns]
    .filter(([, column]) => column.size)
    .map(([model, column]) => ({
      model,
      column,
      own: own.get(model),
      figures: figuresOf(column),
      gap: overall(gapsOf(column)),
    }));
  return rankedBy(standings, AVERAGE);
}

// The ranked models, or all where none is ranked.
function leadersOf(standings) {
  const ranked = standings.filter(({ apart }) => !apart);
  return ranked.length ? ranked : standings;
}

// The tasks that these models are scored on, in one language or in any.
function tasksBehind(standings, name = AVERAGE) {
  const scored = flagsOf([]);
  const inUse = ({ column }) =>
    name === AVERAGE ? [...column.values()] : [column.get(name) ?? { keys: [] }];
  for (const keys of distinct(standings.flatMap(inUse).map(({ keys }) => keys))) flagsOf(keys, scored);
  return distinct(standings.flatMap(({ model }) => model.tasks)).filter(({ key }) => scored[key]);
}
