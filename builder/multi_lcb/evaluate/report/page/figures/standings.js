// The twin of standings.py.
const REASONS_APART = ["", "other tasks", "other languages", "partial or unfinished"];

const resultsIn = (column) => sum([...column.values()].map(({ keys }) => keys.length));
const sameLanguages = (a, b) => String([...a.keys()]) === String([...b.keys()]);

// A text that is the same for columns with the same tasks in the same languages.
function coverageOf(column) {
  const lists = distinct([...column.values()].map(({ keys }) => keys));
  const texts = new Map(lists.map((keys) => [keys, new TextDecoder().decode(flagsOf(keys))]));
  return [...column].map(([language, { keys }]) => `${language} ${texts.get(keys)}`).join();
}

// Of the groups of models with one coverage, the one that holds the most results.
function rankedGroup(entries) {
  const whole = entries.filter(({ model }) => !model.partial && !model.unfinished);
  const groups = [...Map.groupBy(whole, ({ column }) => coverageOf(column)).values()];
  const size = (group) => group.length * resultsIn(group[0].column);
  return groups.sort((a, b) => size(b) - size(a))[0] ?? [];
}

function whyApart(entry, ranked) {
  if (ranked.includes(entry)) return "";
  if (entry.model.partial || entry.model.unfinished) return "partial or unfinished";
  return sameLanguages(entry.column, ranked[0].column) ? "other tasks" : "other languages";
}

// The ranked models from the best down, then the others by their reason.
function standingsOf({ columns, own }) {
  const entries = [...columns]
    .filter(([, column]) => column.size)
    .map(([model, column]) => ({
      model,
      column,
      own: own.get(model),
      figures: figuresOf(column),
      gap: overall(gapsOf(column)),
    }));
  const ranked = rankedGroup(entries);
  const score = ({ figures }) => Number(overall(figures).value.toFixed(12));
  for (const entry of entries) {
    entry.apart = whyApart(entry, ranked);
    entry.rank = entry.apart ? null : 1 + ranked.filter((other) => score(other) > score(entry)).length;
  }
  const reason = ({ apart }) => REASONS_APART.indexOf(apart);
  return entries.sort(
    (a, b) => reason(a) - reason(b) || b.column.size - a.column.size || score(b) - score(a),
  );
}
