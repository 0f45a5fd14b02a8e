// The twin of rows.py. Figures are a Map of estimates by language, with their average when there are several.
function figuresOf(column, method = meanScore) {
  const present = [...column].filter(([, { keys }]) => keys.length);
  const figures = new Map(present.map(([language, scores]) => [language, method([scores])]));
  if (present.length > 1) {
    figures.set(AVERAGE, { ...method(present.map(([, scores]) => scores)), languages: [...figures.keys()] });
  }
  return figures;
}

// The average, or the only language.
const overall = (figures) => figures.get(AVERAGE) ?? [...figures.values()][0];
const mapColumn = (column, convert) =>
  new Map([...column].map(([name, scores]) => [name, convert(scores, name)]));
const withoutBaseline = (column) => new Map([...column].filter(([language]) => language !== DATA.baseline));

function gapsOf(column) {
  const gaps = mapColumn(withoutBaseline(column), (scores) => paired(scores, column.get(DATA.baseline)));
  return figuresOf(gaps, meanDifference);
}

function differencesOf(column, theirs) {
  return figuresOf(
    mapColumn(column, (scores, language) => paired(scores, theirs.get(language))),
    meanDifference,
  );
}

// The other languages' means on the tasks that they share with the baseline. One minus its gap is the baseline's.
function besideBaseline(column) {
  const shared = flagsOf(column.get(DATA.baseline).keys);
  const others = [...mapColumn(withoutBaseline(column), (scores) => only(scores, shared))];
  return mapColumn(
    others.filter(([, { keys }]) => keys.length),
    meanOf,
  );
}

const GROUPINGS = {
  difficulty: (task) => task.difficulty,
  platform: (task) => task.platform,
  month: (task) => task.day?.slice(0, 7),
  release: (task) => task.release,
};

function inGroupOrder(names) {
  const order = new Map(DATA.groupOrder);
  return names.toSorted().sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
}

// A column for each group of tasks.
function grouped(model, column, groupOf) {
  const groupByKey = [];
  for (const task of model.tasks) groupByKey[task.key] = groupOf(task) || UNKNOWN;
  const groups = new Map();
  const lists = distinct([...column.values()].map(({ keys }) => keys));
  const parts = new Map(lists.map((keys) => [keys, Map.groupBy(keys, (key) => groupByKey[key])]));
  for (const [language, { keys, values }] of column) {
    for (const [name, part] of parts.get(keys)) {
      if (!groups.has(name)) groups.set(name, new Map());
      groups.get(name).set(language, { keys: part, values });
    }
  }
  return new Map(inGroupOrder([...groups.keys()]).map((name) => [name, groups.get(name)]));
}

// The figures before the cutoff and after it, and the change. Common tasks that all lie on one side are not used.
function aroundCutoff(model, column, own, cutoff) {
  const side = ({ day }) => day && (day <= cutoff ? "before" : "after");
  const candidates = [column, own].map((each) => grouped(model, each, side));
  const sides = candidates.find((each) => each.has("before") && each.has("after")) ?? candidates[0];
  const [before, after] = ["before", "after"].map((name) => figuresOf(sides.get(name) ?? []));
  const alike = ([language, later]) =>
    before.has(language) && String(before.get(language).languages) === String(later.languages);
  const changes = mapColumn([...after].filter(alike), (later, language) =>
    change(before.get(language), later),
  );
  return { before, after, change: changes, onOwnTasks: sides !== candidates[0] };
}
