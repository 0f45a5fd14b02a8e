// The picked model against its rival: the paired difference, and the tasks that flipped. Both use the same tasks.

// A column on the tasks that the other has too.
const besideOther = (column, other) =>
  mapColumn(column, (scores, language) => only(scores, flagsOf(other.get(language)?.keys ?? [])));

function whyNoPairs(view, picked, rival) {
  const sides = [picked, rival];
  const names = `${picked.model.name} and ${rival.model.name}`;
  const empty = sides.find(({ column }) => !column.size);
  if (empty) return noScoresOf(empty.model, view);
  if (![...picked.column.keys()].some((language) => rival.column.has(language)))
    return `${names} have no language in common.`;
  return differencesOf(...sides.map(({ model }) => ownColumn(model, view))).size
    ? `The tasks that ${names} share are not among the common tasks. Clear “Common tasks only” to compare them.`
    : `${names} have no task in common.`;
}

function flipList(model, flips) {
  const titles = new Map(model.tasks.map(({ key, title }) => [key, title]));
  const item = ({ key, before, after }) =>
    el(
      "li",
      {},
      el("b", {}, IDS[key]),
      ` ${titles.get(key) ?? ""} `,
      el("small", {}, `${percent(before)} → ${percent(after)}`),
    );
  return el("ul", {}, flips.map(item));
}

function flipEntries(picked, rival) {
  const byLanguage = Map.groupBy(flipsOf(picked.column, rival.column), ({ language }) => language);
  if (!byLanguage.size) return hint("No task flipped.");
  return [...byLanguage].map(([language, flips]) => {
    const gained = flips.filter(({ before, after }) => after > before);
    const lost = flips.filter(({ before, after }) => after < before);
    const summary = [
      el("span", {}, titleOf(language)),
      el("span", { class: "good" }, `${whole(gained.length)} gained`),
      el("span", { class: "bad" }, `${whole(lost.length)} lost`),
    ];
    const side = (heading, part) => el("div", {}, el("h4", {}, heading), flipList(picked.model, part));
    return expandable(summary, () =>
      el("div", { class: "sides" }, side("Gained", gained), side("Lost", lost)),
    );
  });
}

function drawVersus(view, { picked, rival }) {
  $("same-model").hidden = view.rival !== view.model;
  $("versus").hidden = $("swap").hidden = !rival;
  if (!rival) return;
  const differences = differencesOf(picked.column, rival.column);
  if (!differences.size) {
    for (const id of ["difference", "flips"]) show(id, hint(whyNoPairs(view, picked, rival)));
    return;
  }
  const scoresOf = (name, side, other) => ({
    name,
    heading: side.model.name,
    figures: figuresOf(besideOther(side.column, other.column)),
  });
  const columns = [
    { name: "run", heading: "difference", figures: differences },
    scoresOf("picked", picked, rival),
    scoresOf("rival", rival, picked),
  ];
  show("difference", languageTable("Paired difference", columns));
  show("flips", flipEntries(picked, rival));
}
