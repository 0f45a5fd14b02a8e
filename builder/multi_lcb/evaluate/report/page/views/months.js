// Each model's score by contest month, on its own tasks and whatever the dates chosen.
const monthNumber = (day) => 12 * Number(day.slice(0, 4)) + Number(day.slice(5, 7)) - 1;
const monthName = (number) => `${Math.floor(number / 12)}-${String((number % 12) + 1).padStart(2, "0")}`;
// A month's point is at its middle, so a day lies up to half a step to either side.
const dayPosition = (day) => monthNumber(day) + (Number(day.slice(8)) - 0.5) / 31 - 0.5;

let curveCache = {};

// By model, a column for each month. They are kept while only the dates or the picked model change.
function monthlyColumns({ difficulty, platform, ids, score, k }, languages) {
  const choice = { difficulty, platform, ids, score, k, languages };
  if (curveCache.choice !== JSON.stringify(choice))
    curveCache = { choice: JSON.stringify(choice), months: new Map() };
  return (model) => {
    if (!curveCache.months.has(model)) {
      const months = grouped(model, ownColumn(model, choice), GROUPINGS.month);
      curveCache.months.set(
        model,
        [...months].filter(([month]) => month !== UNKNOWN),
      );
    }
    return curveCache.months.get(model);
  };
}

// The curves in the background need no intervals.
function curveOf(model, months, role) {
  const found = (column) =>
    role === "other" ? { value: mean([...column.values()].map(meanOf)) } : meanScore([...column.values()]);
  return { model, role, points: months.map(([month, column]) => ({ month, ...found(column) })) };
}

function curveMarks({ model, role, points }, x, y) {
  const path = (key) =>
    points.map((point) => `${x(monthNumber(point.month)).toFixed(1)},${y(point[key]).toFixed(1)}`);
  const line = svg("polyline", { points: path("value").join(" ") }, svg("title", {}, model.name));
  const dot = (point, tip) =>
    svg("circle", { cx: x(monthNumber(point.month)), cy: y(point.value), r: 3.5 }, svg("title", {}, tip));
  const group = { class: `curve ${role}`, click: () => choose({ model: model.name }) };
  if (role === "other") return svg("g", group, line, points.length === 1 && dot(points[0], model.name));
  const band = svg("polygon", { points: [...path("low"), ...path("high").reverse()].join(" ") });
  return svg(
    "g",
    group,
    band,
    line,
    points.map((point) => dot(point, `${model.name}, ${point.month}: ${describe(point)}`)),
  );
}

// `days` are those of the ranking.
function dateMarks(view, days, dayX, box) {
  const dim = (from, to) =>
    svg("rect", { class: "dimmed", x: from, width: to - from, y: box.top, height: box.bottom - box.top });
  const marks = [
    days[0] > DAYS[0] && dim(box.left, dayX(days[0])),
    days.at(-1) < DAYS.at(-1) && dim(dayX(days.at(-1)), box.right),
  ];
  if (view.cutoff) {
    const at = dayX(view.cutoff);
    const [side, anchor] = at > box.right - 50 ? [-5, "end"] : [5, "start"];
    marks.push(svg("line", { class: "guide", x1: at, x2: at, y1: box.top, y2: box.bottom }));
    marks.push(svgText(at + side, box.top + 12, "cutoff", { "text-anchor": anchor }));
  }
  return marks.filter(Boolean);
}

// An average is over the picked model's languages, so that all curves can be compared with its own.
function curveLanguages(view, { model }) {
  if (view.curve !== AVERAGE) return [view.curve];
  const own = chosenSeries(model, view).map(({ language }) => language);
  return own.length ? own : view.languages;
}

function whyNoCurves(view, languages, standings) {
  if (standings.some(({ column }) => languages.every((language) => column.has(language))))
    return "None of the scored tasks has a date.";
  return `No model has a ${scoreName(view)} score on the chosen tasks${view.curve === AVERAGE ? "" : ` in ${titleOf(view.curve)}`}.`;
}

function drawMonths(view, shown) {
  const languages = curveLanguages(view, shown.picked);
  const monthsOf = monthlyColumns(view, languages);
  const hasAll = (model) =>
    languages.length && chosenSeries(model, { ...view, languages }).length === languages.length;
  const models = [...shown.columns.keys()];
  const curves = models
    .filter(hasAll)
    .map((model) => curveOf(model, monthsOf(model), roleOf(model, shown)))
    .filter(({ points }) => points.length);
  if (!curves.length) return show("months", hint(whyNoCurves(view, languages, shown.standings)));
  const points = curves.flatMap((curve) => curve.points);
  const numbers = points.map(({ month }) => monthNumber(month));
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  const ticks = percentTicks(points.flatMap(({ value, low = value, high = value }) => [low, high]));
  const { root, y, box } = frame(view.width, 340, ticks, "Contest month", `${scoreName(view)}, %`);
  const x = scale(first - 0.5, last + 0.5, box.left, box.right);
  const step = Math.ceil(((last - first + 1) * 75) / (box.right - box.left));
  for (let month = first; month <= last; month += step)
    root.append(svgText(x(month), box.bottom + 16, monthName(month)));
  const dayX = (day) => Math.max(box.left, Math.min(box.right, x(dayPosition(day))));
  root.append(
    ...dateMarks(view, daysOf(tasksBehind(leadersOf(shown.standings))), dayX, box),
    ...curves.sort(byRole).map((curve) => curveMarks(curve, x, y)),
  );
  root.classList.toggle("few", curves.length <= FEW_MODELS);
  const subject = `The curves show ${languages.length > 1 ? "the average of " : ""}${languageList(languages)}`;
  const lacking = models
    .filter((model) => !curves.some((curve) => curve.model === model))
    .map(({ name }) => name);
  show(
    "months",
    root,
    legend(curves),
    hint(
      subject,
      lacking.length > 0 && `. These models have no such scores on dated tasks: ${some(lacking)}`,
      ".",
    ),
  );
}
