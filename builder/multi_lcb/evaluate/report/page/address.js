// The view is all that the reader has chosen. It lives after the "#" of the address, and nowhere else.
const labelsOf = (fact) => inGroupOrder(distinct(TASKS.map((task) => task[fact] ?? UNKNOWN)));
const SORTS = ["model", "tasks", "gap", ...TITLES.keys()];

// The values that each choice may have.
const CHOICES = {
  languages: LANGUAGES,
  difficulty: labelsOf("difficulty"),
  platform: labelsOf("platform"),
  score: SCORES.length ? SCORES : ["paper"],
  k: DATA.k.map(String),
  reasoning: ["", ...distinct(MODELS.map(({ reasoning }) => reasoning)).filter(Boolean)],
  sort: ["", ...SORTS, ...SORTS.map((name) => `-${name}`)],
  model: MODELS.map(({ name }) => name),
  rival: ["", ...MODELS.map(({ name }) => name)],
  curve: [AVERAGE, ...LANGUAGES],
  by: Object.keys(GROUPINGS),
  failure: [
    "",
    ...distinct(DATA.outcomes.map(({ failure }) => failure))
      .filter(Boolean)
      .sort(),
  ],
  failureLanguage: ["", ...LANGUAGES],
};
const DATES = ["from", "to", "cutoff"];
const isDate = (text) => /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);

function defaultView() {
  const everyoneHas = (score) => MODELS.every(({ series }) => series.some((one) => one.score === score));
  const view = {
    ...Object.fromEntries(Object.entries(CHOICES).map(([name, [first]]) => [name, first])),
    ...{
      from: "",
      to: "",
      cutoff: DATA.cutoff,
      languages: [],
      difficulty: [],
      platform: [],
      ids: "",
      find: "",
    },
    ...{ common: false, intervals: false, failureTask: "" },
    score: CHOICES.score.find(everyoneHas) ?? CHOICES.score[0],
  };
  // A run among leaderboard folders is what its reader came for.
  const model =
    MODELS.find(({ tallies }) => tallies.length) ?? standingsOf(chooseColumns(view))[0]?.model ?? MODELS[0];
  const rival = MODELS.length === 2 ? MODELS.find((other) => other !== model).name : "";
  return { ...view, model: model.name, rival };
}

const DEFAULT_VIEW = defaultView();

function isAllowed(name, value) {
  if (DATES.includes(name)) return !value || isDate(value);
  return CHOICES[name]?.includes(value) ?? true;
}

// A value that this page does not have, as in a link to an older one, is passed over.
function viewInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = (name, standard) => {
    const values = given.getAll(name).filter((value) => isAllowed(name, value));
    if (Array.isArray(standard)) return values;
    if (typeof standard === "boolean") return values[0] === "true";
    return values[0] ?? standard;
  };
  return Object.fromEntries(
    Object.entries(DEFAULT_VIEW).map(([name, standard]) => [name, read(name, standard)]),
  );
}

function addressOf(view) {
  const changed = Object.entries(view).filter(
    ([name, value]) => String(value) !== String(DEFAULT_VIEW[name]),
  );
  return `#${new URLSearchParams(changed.flatMap(([name, value]) => [value].flat().map((one) => [name, one])))}`;
}
