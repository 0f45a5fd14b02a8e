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
  model: ["", ...MODELS.map(({ name }) => name)],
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
    ...{ common: DATA.common, intervals: false, failureTask: "", open: [] },
    score: CHOICES.score.find(everyoneHas) ?? CHOICES.score[0],
  };
  if (MODELS.length !== 2) return view;
  const model = firstPick(MODELS, standingsOf(chooseColumns(view)));
  return { ...view, rival: MODELS.find((other) => other !== model).name };
}

// The model on show until the reader picks one. A run among leaderboard folders is what its reader came for.
function firstPick(models, standings) {
  const scored = standings.map(({ model }) => model).filter((model) => models.includes(model));
  return scored.find(({ tallies }) => tallies.length) ?? scored[0] ?? models[0];
}

// The values of the choices that the filters narrow.
function offeredIn(view) {
  const names = chosenModels(view).map(({ name }) => name);
  const languages = LANGUAGES.filter((language) => allows(view.languages, language));
  return {
    model: names,
    rival: ["", ...names],
    curve: [AVERAGE, ...languages],
    failureLanguage: ["", ...languages],
  };
}

// A choice that the filters hide gives way. The address keeps it, so it returns when they change.
function withinFilters(view, standings) {
  const models = chosenModels(view);
  const others = models.filter(({ name }) => name !== view.rival);
  const instead = {
    ...DEFAULT_VIEW,
    model: firstPick(others.length ? others : models, standings)?.name ?? "",
    rival: "",
  };
  const hidden = Object.entries(offeredIn(view)).filter(([name, values]) => !values.includes(view[name]));
  const within = { ...view, ...Object.fromEntries(hidden.map(([name]) => [name, instead[name]])) };
  return within.rival === within.model && view.model !== view.rival ? { ...within, rival: "" } : within;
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
    if (typeof standard === "boolean") return values[0] === String(!standard) ? !standard : standard;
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
