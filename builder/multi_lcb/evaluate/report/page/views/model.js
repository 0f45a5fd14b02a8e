// The picked model's tables, with a line for each language.
function figureCell(name, found, usualTasks) {
  if (!found) return el("td");
  return el(
    "td",
    { "data-column": name, title: describe(found) },
    el("span", { class: toneOf(found) }, figure(found)),
    [" ", el("small", { class: "interval" }, interval(found))],
    span(found.counts) !== usualTasks && [" ", el("small", {}, `(${span(found.counts)})`)],
  );
}

function barCell(found) {
  if (!found) return el("td", { class: "bar" });
  const band = el("i", { style: `left: ${100 * found.low}%; width: ${100 * (found.high - found.low)}%` });
  return el("td", { class: "bar" }, el("span", {}, band, el("b", { style: `left: ${100 * found.value}%` })));
}

// Each column is { name, heading, figures, cell }, where `cell` draws a language in place of its figure.
// A heading has its task count, and so has a figure with another.
function languageTable(label, allColumns) {
  const columns = allColumns
    .filter(({ figures }) => figures.size)
    .map((column) => ({ ...column, most: Math.max(...overall(column.figures).counts) }));
  if (!columns.length) return hint("No scores for this choice.");
  const lines = [...TITLES].filter(([language]) => columns.some(({ figures }) => figures.has(language)));
  const rows = lines.map(([language, title]) =>
    el(
      "tr",
      { "data-language": language },
      el("th", { scope: "row" }, title),
      columns.map(
        ({ name, figures, most, cell }) =>
          cell?.(language) ?? figureCell(name, figures.get(language), whole(most)),
      ),
    ),
  );
  const headings = columns.map(({ name, heading = spelled(name), most, cell }) => [
    heading,
    !cell && el("small", {}, count(most, "task")),
  ]);
  return [table(label, ["Language", ...headings], rows), otherAverages(columns, lines.length - 1)];
}

// An average that leaves out some of the table's languages names its own.
function otherAverages(columns, languages) {
  const covered = ({ figures }) => figures.get(AVERAGE)?.languages;
  const fewer = columns.filter((column) => !column.cell && covered(column)?.length < languages);
  const lists = Map.groupBy(fewer, (column) => languageList(covered(column)));
  const named = (each) => some(each.map(({ name, heading = spelled(name) }) => heading));
  return [...lists].map(([list, each]) => hint(`The average of ${named(each)} covers ${list}.`));
}

function drawLanguages(view, { picked: { model, column }, rival }) {
  const columnOf = (score) => {
    if (score === view.score) return column;
    const other = { ...view, score };
    return (view.common && chooseColumns(other).columns.get(model)) || ownColumn(model, other);
  };
  const figures = figuresOf(column);
  const columns = [
    {
      name: "bar",
      heading: `${view.score}, 0 to 100`,
      figures,
      cell: (language) => barCell(figures.get(language)),
    },
    ...SCORES.map((score) => ({ name: score, figures: figuresOf(columnOf(score)) })),
    { name: "gap", heading: `gap to ${titleOf(DATA.baseline)}`, figures: gapsOf(column) },
    rival && {
      name: "run",
      heading: `minus ${rival.model.name}`,
      figures: differencesOf(column, rival.column),
    },
  ];
  show("detail", languageTable("Scores by language", columns.filter(Boolean)));
}

function drawGroups(view, { picked: { model, column } }) {
  const groups = [...grouped(model, column, GROUPINGS[view.by])];
  show(
    "groups",
    languageTable(
      `Scores by ${view.by}`,
      groups.map(([name, part]) => ({ name, heading: name, figures: figuresOf(part) })),
    ),
  );
}

function drawCutoff(view, { picked: { model, column } }) {
  if (!view.cutoff) return show("cutoff-figures");
  const sides = aroundCutoff(model, column, ownColumn(model, view), view.cutoff);
  const missing = !sides.before.size ? "on or before" : !sides.after.size && "after";
  const columns = ["before", "after", "change"].map((name) => ({ name, figures: sides[name] }));
  show(
    "cutoff-figures",
    missing &&
      el(
        "p",
        { class: "notice" },
        `${model.name} has no chosen task dated ${missing} ${view.cutoff}, so there is no change to show.`,
      ),
    sides.onOwnTasks && hint("These are its own tasks, as the common ones all lie on one side."),
    languageTable("Scores around the cutoff", columns),
    hint(
      "“Before” includes the cutoff day. A drop after it may be contamination, or harder contests: compare with a model whose cutoff is earlier.",
    ),
  );
}
