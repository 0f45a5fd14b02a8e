// Unpacks what data.py wrote. A task's `key` is a small number that stands for its id in every model.
const DATA = JSON.parse(document.getElementById("data").textContent);
const AVERAGE = "average";
const UNKNOWN = "unknown";
const TITLES = new Map([...DATA.languages, [AVERAGE, "Average"]]);
const LANGUAGES = DATA.languages.map(([language]) => language);

const distinct = (values) => [...new Set(values)];

const IDS = distinct(DATA.tasks.map(({ id }) => id));
const KEYS = new Map(IDS.map((id, key) => [id, key]));
const ALL_KEYS = [...KEYS.values()];
const TASKS = DATA.tasks.map((task) => ({ ...task, key: KEYS.get(task.id) }));
const daysOf = (tasks) =>
  distinct(tasks.map(({ day }) => day))
    .filter(Boolean)
    .sort();
const DAYS = daysOf(TASKS);

// `lists` holds the lists of keys so far. Equal ones are shared, so that work on one serves all.
function unpackSeries(series, tasks, lists) {
  const [keys, values] = [[], new Float64Array(IDS.length)];
  series.values.forEach((value, place) => {
    if (value === null) return;
    keys.push(tasks[place].key);
    values[tasks[place].key] = value;
  });
  if (!lists.has(String(keys))) lists.set(String(keys), keys);
  return {
    ...series,
    keys: lists.get(String(keys)),
    values,
    tooFew: series.tooFew.map((task) => TASKS[task].key),
  };
}

function unpackSample([task, language, outcome]) {
  return { task: TASKS[task], language: LANGUAGES[language], outcome: DATA.outcomes[outcome] };
}

function unpackModel(model) {
  const tasks = model.tasks.map((task) => TASKS[task]);
  const lists = new Map();
  return {
    ...model,
    tasks,
    days: daysOf(tasks),
    series: model.series.map((series) => unpackSeries(series, tasks, lists)),
    // A tally counts the samples of one task and language that ended alike.
    tallies: model.tallies.map((row) => ({
      ...unpackSample(row),
      samples: row[3],
      counted: row[4],
      tokens: row[5],
    })),
    failures: model.failures.map((row) => ({ ...unpackSample(row), number: row[3], shown: row[4] })),
  };
}

const MODELS = DATA.models.map(unpackModel);
const SCORES = distinct(MODELS.flatMap(({ series }) => series.map(({ score }) => score))).sort();
const modelNamed = (name) => MODELS.find((model) => model.name === name);
