const ALL_SERIES = DATA.models.flatMap((model) => model.series);
const SCORES = distinct(ALL_SERIES.map((series) => series.score)).sort();
const DAYS = distinct(DATA.models.flatMap((model) => model.tasks.map((task) => task.day))).filter(Boolean).sort();

function currentView() {
  const [from, to] = [$("from").value, $("to").value];
  return {
    // An end that is not moved is open, so that tasks without a date still count.
    from: from === DAYS[0] ? "" : from,
    to: to === DAYS.at(-1) ? "" : to,
    score: $("score").value,
    k: Number($("k").value),
    common: $("common").checked,
    model: DATA.models[$("model").value],
    rival: DATA.models[$("rival").value],
    curve: $("curve-language").value,
    by: $("by").value,
    cutoff: $("cutoff").value,
  };
}

function* warningsOf(model, column, view) {
  if (model.unfinished) yield `${model.name} is unfinished: ${model.unfinished}.`;
  if (model.partial) yield `${model.name} is partial: ${model.partial}.`;
  const unscored = DATA.verdicts.filter(({ scored }) => !scored).map(({ name }) => name);
  const errors = samplesOf(model, view).filter(({ verdict }) => unscored.includes(verdict));
  if (errors.length) {
    const kinds = distinct(errors.map(({ verdict }) => verdict)).join(", ");
    yield `${model.name} is incomplete: the scores leave out ${count(errors.length, "sample")} (${kinds}).`;
  }
  const series = model.series.filter(({ score, k }) => score === view.score && k === view.k);
  const short = series.filter(({ tooFew }) => tooFew.some((index) => inWindow(model.tasks[index], view)));
  if (short.length) {
    const languages = languageList(short.map(({ language }) => language));
    yield `${model.name}: pass@${view.k} needs ${view.k} samples of every task, and is not computed for ${languages}.`;
  } else if (!series.length && model.samples.length) {
    yield `${model.name} has no strict score: its dataset had no generated tests.`;
  } else if (!series.length) {
    yield `${model.name} is a leaderboard folder, which holds the paper score at pass@1 only.`;
  } else if (!column.size) {
    yield `${model.name} has no scored task in this window.`;
  }
}

function scoredDays(model, column) {
  const scored = model.tasks.filter(({ id }) => [...column.values()].some((scores) => scores.has(id)));
  return distinct(scored.map(({ day }) => day)).filter(Boolean);
}

function drawSummary(view, { columns, differ, apart }) {
  const warnings = [...columns].flatMap(([model, column]) => [...warningsOf(model, column, view)]);
  if (apart.length) warnings.push(`The models have no task in common in ${languageList(apart)}: not comparable.`);
  if (differ && !view.common) warnings.push("Each model is scored on its own tasks, which differ.");
  $("warnings").replaceChildren(...warnings.map((warning) => el("li", {}, warning)));
  const days = [...columns].flatMap(([model, column]) => scoredDays(model, column)).sort();
  const span = days.length ? `, on tasks of ${days[0]} to ${days.at(-1)}` : "";
  const common = differ && view.common ? " The models ran different tasks and are compared on the common ones." : "";
  $("summary").textContent = `${view.score} pass@${view.k} in percent${span}.${common}`;
}

function chooseModel(model) {
  $("model").value = DATA.models.indexOf(model);
  draw();
  $("detail").closest("section").scrollIntoView();
}

function chooseFailures(language, verdict) {
  $("failure-language").value = language;
  $("failure-verdict").value = verdict;
  draw();
  $("failures-section").scrollIntoView();
}

function draw() {
  if ($("rival").value === $("model").value) $("rival").value = (Number($("model").value) + 1) % DATA.models.length;
  const view = currentView();
  const byScore = new Map(SCORES.map((score) => [score, chooseTasks({ ...view, score })]));
  const chosen = byScore.get(view.score) ?? chooseTasks(view);
  const samples = samplesOf(view.model, view);
  $("from-slider").value = DAYS.filter((day) => day < view.from).length;
  $("to-slider").value = DAYS.filter((day) => !view.to || day <= view.to).length - 1;
  // Where the thumbs meet, the one that has room to move must be on top.
  $("from-slider").style.zIndex = Number($("from-slider").value > DAYS.length / 2);
  drawSummary(view, chosen);
  drawHeatMap(chosen.columns, chooseModel);
  drawScatter(chosen.columns);
  drawMonths(view);
  drawDetail(view, byScore);
  drawGroups(view, chosen.columns.get(view.model));
  $("verdicts-section").hidden = $("failures-section").hidden = !samples.length;
  for (const name of document.querySelectorAll(".model-name")) name.textContent = view.model.name;
  drawVerdicts(samples, chooseFailures);
  drawFailures(samples);
}

function showAllDates() {
  $("from").value = DAYS[0] ?? "";
  $("to").value = DAYS.at(-1) ?? "";
}

function setUpDates() {
  $("dates").hidden = !DAYS.length;
  showAllDates();
  $("cutoff").value = DATA.cutoff ?? DAYS[Math.floor(DAYS.length / 2)] ?? "";
  $("all-dates").addEventListener("click", () => {
    showAllDates();
    draw();
  });
  for (const [end, keepOrder] of [["from", Math.min], ["to", Math.max]]) {
    $(`${end}-slider`).max = DAYS.length - 1;
    $(`${end}-slider`).addEventListener("input", (event) => {
      const other = $(end === "from" ? "to-slider" : "from-slider");
      $(end).value = DAYS[keepOrder(event.target.value, other.value)];
    });
  }
}

function setUpChoices() {
  const named = (values) => values.map((value) => [value, String(value).replace("_", " ")]);
  const models = DATA.models.map((model, index) => [index, model.name]);
  setOptions($("score"), named(SCORES.length ? SCORES : ["paper"]));
  // Start with a score that every model has.
  const shared = SCORES.find((score) => DATA.models.every(({ series }) => series.some((s) => s.score === score)));
  if (shared) $("score").value = shared;
  setOptions($("k"), named(DATA.k));
  setOptions($("model"), models);
  setOptions($("rival"), models);
  setOptions($("curve-language"), [[AVERAGE, "average"], ...DATA.languages]);
  setOptions($("by"), named(Object.keys(GROUPINGS)));
  if (DATA.cutoff) $("by").value = "cutoff";
  setOptions($("failure-language"), [["", "all"], ...DATA.languages]);
  setOptions($("failure-verdict"), [["", "all"], ...named(DATA.verdicts.map(({ name }) => name))]);
  $("common").checked = !DATA.ownTasks;
  $("common-label").hidden = $("rival-label").hidden = DATA.models.length < 2;
}

setUpDates();
setUpChoices();
$("app").addEventListener("input", (event) => {
  if (event.target.id.startsWith("failure-")) drawFailures(samplesOf(currentView().model, currentView()));
  else draw();
});
draw();
$("app").hidden = false;
