// The table of models by languages.
const sectionId = (apart) => `apart-${REASONS_APART.indexOf(apart)}`;
const figureIn = (standing, name) => (name === "gap" ? standing.gap : standing.figures.get(name));

function sortKey(standing, name) {
  if (name === "model") return standing.model.name;
  if (name === "tasks") return mean(countsIn(standing.own));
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

// After a new order, the first rows come into view, however far down the reader was.
function sortBy(sort) {
  choose({ sort });
  $("board").scrollTop = 0;
  if ($("board").getBoundingClientRect().top < 0) $("board-section").scrollIntoView();
}

function sortingHeading(name, title, sort, counts) {
  const order = { [name]: "ascending", [`-${name}`]: "descending" }[sort];
  const first = name === "model" ? name : `-${name}`;
  const reversed = order === "ascending" ? `-${name}` : name;
  const click = () => sortBy(order ? reversed : first);
  return el(
    "th",
    { scope: "col", "aria-sort": order },
    el("button", { click, "data-focus": `sort ${name}` }, title),
    counts && el("small", {}, `n=${span(counts)}`),
  );
}

function revealSortedColumn() {
  const heading = $("board").querySelector("[aria-sort]");
  if (heading) revealCell(heading);
}

// The colours span the scores on show, but at least twenty points, so that noise stays pale.
function shading(standings) {
  const values = standings.flatMap(({ figures }) => [...figures.values()].map(({ value }) => value));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) => 0.5 + (value - (low + high) / 2) / Math.max(high - low, 0.2);
}

// The models that can be compared in a column, their task counts, and their best figure as it reads.
function comparisonIn(standings, name) {
  const ranked = rankedBy(standings, name).filter(
    (standing) => !standing.apart && standing.figures.has(name),
  );
  const figures = ranked.map((standing) => standing.figures.get(name));
  return {
    models: new Set(ranked.map(({ model }) => model)),
    counts: figures[0]?.counts,
    best: figures.length > 1 && percent(Math.max(...figures.map(({ value }) => value))),
  };
}

// What sets a figure apart from the others of its column.
function oddityOf(standing, name, { comparisons }) {
  const { languages, counts } = figureIn(standing, name);
  const { models, counts: usual = [] } = comparisons.get(name);
  if (models.has(standing.model)) return "";
  if (languages && languages.length !== usual.length) return count(languages.length, "language");
  return span(counts) !== span(usual) && `n=${span(counts)}`;
}

function boardCell(standing, name, look) {
  const found = figureIn(standing, name);
  if (!found) return el("td", { class: "absent" }, "–");
  const comparison = look.comparisons.get(name);
  const compares = comparison?.models.has(standing.model);
  const oddity = comparison && oddityOf(standing, name, look);
  const heat = compares && { class: "heat", style: `--share: ${look.shade(found.value).toFixed(3)}` };
  return el(
    "td",
    { "data-column": name, title: describe(found), ...heat },
    el(
      compares && comparison.best === figure(found) ? "strong" : "span",
      { class: toneOf(found) },
      figure(found),
    ),
    (look.view.intervals || (name === AVERAGE && !oddity)) && [
      " ",
      el("small", { class: "interval" }, interval(found)),
    ],
    oddity && [" ", el("small", { class: "count" }, oddity)],
  );
}

function pickModel(model) {
  choose({ model: model.name });
  goTo("one-model");
}

function boardRow(standing, names, look) {
  const { model, own, rank } = standing;
  const button = { click: () => pickModel(model), "data-focus": `model ${model.name}` };
  return el(
    "tr",
    { "data-model": model.name },
    el(
      "th",
      { scope: "row" },
      el("div", {}, el("span", { class: "rank" }, rank && String(rank)), el("button", button, model.name)),
    ),
    names.map((name) => boardCell(standing, name, look)),
    el("td", { class: "tasks" }, span(countsIn(own))),
  );
}

function apartHeading(apart, colspan) {
  const words = el("span", { id: sectionId(apart), tabindex: -1 }, `Not ranked: ${apart}`);
  return el("tr", { class: "section" }, el("th", { scope: "rowgroup", colspan }, words));
}

function averageCaptions(standings) {
  const averaged = standings.filter(({ figures }) => figures.has(AVERAGE));
  const lists = Map.groupBy(averaged, ({ column }) => languageList([...column.keys()]));
  return [...lists].map(([list, models], place) => {
    const whose = place ? ` of ${some(models.map(({ model }) => model.name))}` : "";
    return `The average${whose} covers ${list}. `;
  });
}

// The column that the table opens on: the average, unless a language ranks more than twice as many models.
function standardColumn(standings, comparisons) {
  const { figures } = standings[0];
  const usual = figures.has(AVERAGE) ? AVERAGE : [...figures.keys()][0];
  const size = (name) => comparisons.get(name).models.size;
  const [fullest] = [...comparisons.keys()].sort((a, b) => size(b) - size(a));
  const ranked = size(usual) > 1 ? size(usual) : 0; // a single model is no ranking
  return size(fullest) > Math.max(1, 2 * ranked) ? fullest : usual;
}

// The table is ranked by the language or the average that it is sorted by, or else by the standard column.
function orderOf(view, names, standard) {
  const column = view.sort.replace(/^-/, "");
  if (!["model", "tasks", ...names].includes(column)) return { sort: `-${standard}`, by: standard };
  return { sort: view.sort, by: TITLES.has(column) ? column : standard };
}

function drawBoard(view, { standings }) {
  show("averages", averageCaptions(standings));
  $("board-hint").hidden = !standings.length;
  if (!standings.length) {
    drawSummary(view, standings);
    return show("board", hint("No scores for this choice."));
  }
  const names = [AVERAGE, ...LANGUAGES, "gap"].filter((name) => standings.some((one) => figureIn(one, name)));
  const scores = names.filter((name) => name !== "gap");
  const comparisons = new Map(scores.map((name) => [name, comparisonIn(standings, name)]));
  const { sort, by } = orderOf(view, names, standardColumn(standings, comparisons));
  const ranking = rankedBy(standings, by);
  drawSummary(view, ranking, by);

  const countsOf = (name) => comparisons.get(name)?.counts;
  const countsDiffer = distinct(scores.flatMap((name) => countsOf(name) ?? [])).length > 1;
  const titles = new Map([...TITLES, ["model", "Model"], ["tasks", "Own tasks"], ["gap", "Gap"]]);
  const headings = ["model", ...names, "tasks"].map((name) =>
    sortingHeading(name, titles.get(name), sort, countsDiffer && countsOf(name)),
  );
  const look = { view, comparisons, shade: shading(standings) };
  const bodies = [...Map.groupBy(ranking, ({ apart }) => apart)].map(([apart, models]) =>
    el(
      "tbody",
      { "data-apart": apart },
      apart && apartHeading(apart, headings.length),
      sorted(models, sort === view.sort && sort).map((standing) => boardRow(standing, names, look)),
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
