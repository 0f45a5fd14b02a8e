// The picked model's tables, with a line for each language.
function figureCell(name, found, tasks) {
  if (!found) return el("td");
  return el(
    "td",
    { "data-column": name, title: describe(found) },
    el("span", { class: toneOf(found) }, figure(found)),
    [" ", el("small", { class: "interval" }, interval(found))],
    tasks,
  );
}

function barCell(found) {
  if (!found) return el("td", { class: "bar" });
  const band = el("i", { style: `left: ${100 * found.low}%; width: ${100 * (found.high - found.low)}%` });
  return el("td", { class: "bar" }, el("span", {}, band, el("b", { style: `left: ${100 * found.value}%` })));
}

// Each column is { name, heading, figures, cell }, where `cell` draws a language in place of its figure.
// A heading has its task count. Where languages differ in theirs, each has it too: once, if all columns agree.
function languageTable(label, allColumns, whyEmpty) {
  const columns = allColumns.filter(({ figures }) => figures.size);
  if (!columns.length) return whyEmpty && hint(whyEmpty);
  const lines = [...TITLES].filter(([language]) => columns.some(({ figures }) => figures.has(language)));
  const countsAt = (language) =>
    distinct(columns.flatMap(({ figures }) => figures.get(language)?.counts ?? []));
  const agree = LANGUAGES.every((language) => countsAt(language).length < 2);
  const varies = ({ figures }) => distinct(overall(figures).counts).length > 1;
  const note = (language, counts) => [
    " ",
    el("small", { class: "count" }, language !== AVERAGE && `n=${span(counts)}`),
  ];
  const cellOf = (column, language) => {
    const found = column.figures.get(language);
    const tasks = found && !agree && varies(column) && note(language, found.counts);
    return column.cell?.(language) ?? figureCell(column.name, found, tasks);
  };
  const rows = lines.map(([language, title]) =>
    el(
      "tr",
      { "data-language": language },
      el("th", { scope: "row" }, title, agree && columns.some(varies) && note(language, countsAt(language))),
      columns.map((column) => cellOf(column, language)),
    ),
  );
  const headings = columns.map(({ name, heading = spelled(name), figures, cell }) => [
    heading,
    !cell && el("small", {}, tasksWord(overall(figures).counts)),
  ]);
  return [table(label, ["Language", ...headings], rows), otherAverages(columns, lines.length - 1)];
}

// An average that leaves out some of the table's languages names its own.
function otherAverages(columns, languages) {
  const covered = ({ figures }) => figures.get(AVERAGE)?.languages;
  const possible = ({ name }) =>
    name === "gap" && columns[0].figures.has(DATA.baseline) ? languages - 1 : languages;
  const fewer = columns.filter((column) => !column.cell && covered(column)?.length < possible(column));
  const lists = Map.groupBy(fewer, (column) => languageList(covered(column)));
  const named = (each) => some(each.map(({ name, heading = spelled(name) }) => heading));
  return [...lists].map(([list, each]) => hint(`The average of ${named(each)} covers ${list}.`));
}

function drawLanguages(view, { picked: { model, column } }) {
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
  ];
  show("detail", languageTable("Scores by language", columns, noScoresOf(model, view)));
}

function drawGroups(view, { picked: { model, column } }) {
  const groups = [...grouped(model, column, GROUPINGS[view.by])];
  show(
    "groups",
    languageTable(
      `Scores by ${view.by}`,
      groups.map(([name, part]) => ({ name, heading: name, figures: figuresOf(part) })),
      noScoresOf(model, view),
    ),
  );
}
