// The table of models by languages.
const countsIn = (column) => [...column.values()].map(({ keys }) => keys.length);
const figureIn = (standing, name) => (name === "gap" ? standing.gap : standing.figures.get(name));

function sortKey(standing, name) {
  if (name === "model") return standing.model.name;
  if (name === "tasks") return mean(countsIn(standing.column));
  return figureIn(standing, name)?.value;
}

// `sort` is a column's name, after a "-" for the greatest first. A model without that figure goes last.
function sorted(standings, sort) {
  if (!sort) return standings;
  const [name, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  return standings.toSorted((first, second) => {
    const [a, b] = [sortKey(first, name), sortKey(second, name)];
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return direction * (name === "model" ? a.localeCompare(b, "en", { numeric: true }) : a - b);
  });
}

function sortingHeading(name, title, sort) {
  const order = { [name]: "ascending", [`-${name}`]: "descending" }[sort];
  const first = name === "model" ? name : `-${name}`;
  const reversed = order === "ascending" ? `-${name}` : name;
  const click = () => choose({ sort: order ? reversed : first });
  return el(
    "th",
    { scope: "col", "aria-sort": order },
    el("button", { click, "data-focus": `sort ${name}` }, title),
  );
}

// The colours span the scores on show, but at least twenty points, so that noise stays pale.
function shading(standings) {
  const values = standings.flatMap(({ figures }) => [...figures.values()].map(({ value }) => value));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) => 0.5 + (value - (low + high) / 2) / Math.max(high - low, 0.2);
}

// By column, the best of the ranked figures as it reads.
function bestFigures(standings) {
  const ranked = standings.filter(({ apart }) => !apart);
  if (ranked.length < 2) return new Map();
  const best = (name) => percent(Math.max(...ranked.map(({ figures }) => figures.get(name).value)));
  return new Map([...ranked[0].figures.keys()].map((name) => [name, best(name)]));
}

function boardCell(standing, name, { shade, best, view }) {
  const found = figureIn(standing, name);
  if (!found) return el("td", { class: "absent" }, "–");
  const isOverall = found === overall(standing.figures);
  const fewer = !isOverall && Math.min(...found.counts) < Math.max(...countsIn(standing.column));
  const isBest = !standing.apart && best.get(name) === figure(found);
  const heat = name === "gap" ? {} : { class: "heat", style: `--share: ${shade(found.value).toFixed(3)}` };
  return el(
    "td",
    { "data-column": name, title: describe(found), ...heat },
    el(isBest ? "strong" : "span", { class: toneOf(found) }, figure(found)),
    (view.intervals || name === AVERAGE) && [" ", el("small", { class: "interval" }, interval(found))],
    fewer && [" ", el("small", { class: "count" }, `(${span(found.counts)})`)],
  );
}

function pickModel(model) {
  choose({ model: model.name });
  goTo("one-model");
}

function boardRow(standing, lead, languages, look) {
  const { model, column, own, rank, apart } = standing;
  const button = { click: () => pickModel(model), "data-focus": `model ${model.name}` };
  const covered = apart === "other languages" && [
    " ",
    el("small", { class: "count" }, count(column.size, "language")),
  ];
  return el(
    "tr",
    { "data-model": model.name },
    el(
      "th",
      { scope: "row" },
      el("div", {}, el("span", { class: "rank" }, rank && String(rank)), el("button", button, model.name)),
    ),
    lead.map((name) => boardCell(standing, name, look)),
    el("td", { class: "tasks" }, tasksOf(countsIn(column), countsIn(own)), covered),
    languages.map((name) => boardCell(standing, name, look)),
  );
}

// The narrower window in which all of these models have tasks, if there is one.
function sharedDates(view, standings) {
  const days = standings.map(({ model }) => model.days.filter((day) => inWindow({ day }, view)));
  const [firsts, lasts] = [0, -1].map((end) => days.map((own) => own.at(end)).sort());
  const narrower = {
    ...(firsts[0] !== firsts.at(-1) && { from: firsts.at(-1) }),
    ...(lasts[0] !== lasts.at(-1) && { to: lasts[0] }),
  };
  return firsts.at(-1) <= lasts[0] && Object.keys(narrower).length ? narrower : null;
}

function apartHeading(apart, view, standings, colspan) {
  const alike = standings.filter((other) => !other.apart || other.apart === apart);
  const dates = apart === "other tasks" && sharedDates(view, alike);
  const offer = { class: "link", click: () => choose(dates) };
  const words = [`Not ranked: ${apart}`, dates && el("button", offer, "Use the dates that all have")];
  return el("tr", { class: "section" }, el("th", { scope: "rowgroup", colspan }, el("span", {}, words)));
}

function summaryOf(view, standings) {
  const scored = flagsOf([]);
  const lists = standings.flatMap(({ column }) => [...column.values()].map(({ keys }) => keys));
  for (const keys of distinct(lists)) flagsOf(keys, scored);
  const days = daysOf(TASKS.filter(taskFilter(view)).filter(({ key }) => scored[key]));
  const tasks = [
    count(sum(scored), "task"),
    ...[view.difficulty, view.platform].map((labels) => labels.join(" or ")),
  ];
  if (days.length) tasks.push(`${days[0]} to ${days.at(-1)}`);
  const whose = view.common
    ? "In each language, the tasks that all models have."
    : "Each model is scored on its own tasks.";
  return `${scoreName(view)} in percent · ${tasks.filter(Boolean).join(" · ")}. ${standings.length > 1 ? whose : ""}`;
}

function averageCaptions(standings) {
  const averaged = standings.filter(({ figures }) => figures.has(AVERAGE));
  const lists = Map.groupBy(averaged, ({ column }) => languageList([...column.keys()]));
  return [...lists].map(([list, models], place) => {
    const whose = place ? ` of ${some(models.map(({ model }) => model.name))}` : "";
    return `The average${whose} covers ${list}. `;
  });
}

function drawBoard(view, { standings }) {
  $("summary").textContent = summaryOf(view, standings);
  show("averages", averageCaptions(standings));
  if (!standings.length) return show("board", hint("No scores for this choice."));
  const isShown = (name) => standings.some((standing) => figureIn(standing, name));
  const [lead, languages] = [[AVERAGE, "gap"].filter(isShown), LANGUAGES.filter(isShown)];
  const sort = view.sort || `-${lead.includes(AVERAGE) ? AVERAGE : languages[0]}`;
  const titles = new Map([...TITLES, ["model", "Model"], ["tasks", "Tasks"], ["gap", "Gap"]]);
  const headings = ["model", ...lead, "tasks", ...languages].map((name) =>
    sortingHeading(name, titles.get(name), sort),
  );
  const look = { view, shade: shading(standings), best: bestFigures(standings) };
  const bodies = [...Map.groupBy(standings, ({ apart }) => apart)].map(([apart, models]) =>
    el(
      "tbody",
      { "data-apart": apart },
      apart && apartHeading(apart, view, standings, headings.length),
      sorted(models, view.sort).map((standing) => boardRow(standing, lead, languages, look)),
    ),
  );
  $("board").replaceChildren(
    el("table", { class: view.intervals && "intervals" }, el("thead", {}, el("tr", {}, headings)), bodies),
  );
}

function markPickedRow(view) {
  for (const row of $("board").querySelectorAll("[data-model]"))
    row.ariaCurrent = row.dataset.model === view.model;
}
