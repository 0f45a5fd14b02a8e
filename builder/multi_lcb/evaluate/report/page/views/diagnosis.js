// What lies behind the picked model's scores: causes, verdicts and tokens.
// Losses are stacked to the left of zero, and gains to the right.
function stackCell(causes) {
  const partsOf = (language) =>
    causes.map(({ name, figures }) => ({ name, value: figures.get(language).value }));
  const reach = (sign) =>
    Math.max(
      ...[...causes[0].figures.keys()].map((language) =>
        sum(partsOf(language).map(({ value }) => Math.max(0, sign * value))),
      ),
    );
  const place = scale(-reach(-1), reach(1) || 1e-9, 0, 100);
  return (language) => {
    const ends = { loss: 0, gain: 0 };
    const parts = partsOf(language).map(({ name, value }) => {
      const side = value < 0 ? "loss" : "gain";
      const [start, end] = [place(ends[side]), place(ends[side] + value)];
      ends[side] += value;
      return el("i", {
        "data-cause": name,
        style: `left: ${Math.min(start, end)}%; width: ${Math.abs(end - start)}%`,
      });
    });
    return el("td", { class: "stack" }, el("span", {}, parts, el("b", { style: `left: ${place(0)}%` })));
  };
}

function drawCauses(view, { picked: { model, column } }) {
  const gaps = gapsOf(column);
  $("causes-section").hidden = !model.tallies.length || !gaps.size;
  if ($("causes-section").hidden) return;
  if (view.k !== "1") return show("causes", hint("Only a gap in pass@1 can be split by cause."));
  const causes = [...causesOf(model, column, view.score)].map(([name, figures]) => ({ name, figures }));
  const columns = [
    { name: "gap", figures: gaps },
    { name: "", figures: gaps, cell: stackCell(causes) },
    ...causes,
  ];
  const key = DATA.causes.map((cause) => el("span", { "data-cause": cause }, el("i"), spelled(cause)));
  show("causes", languageTable("Gaps by cause", columns), el("div", { class: "legend" }, key));
}

// `columns` are { name, heading, has, text }: `has` takes one tally, and `text` those of one cell.
function tallyTable(label, tallies, allColumns) {
  const columns = allColumns.filter(({ has }) => tallies.some(has));
  const byLanguage = Map.groupBy(tallies, ({ language }) => language);
  const rows = LANGUAGES.filter((language) => byLanguage.has(language)).map((language) => {
    const cells = columns.map(({ name, has, text }) => {
      const matching = byLanguage.get(language).filter(has);
      return matching.length ? el("td", { "data-column": name }, text(matching, language)) : el("td");
    });
    return el("tr", { "data-language": language }, el("th", { scope: "row" }, titleOf(language)), cells);
  });
  return table(label, ["Language", ...columns.map(({ name, heading = spelled(name) }) => heading)], rows);
}

function listFailures(failureLanguage, failure) {
  choose({ failureLanguage, failure, failureTask: "" });
  goTo("failures-section");
}

function drawVerdicts(view, { picked: { model } }) {
  const tallies = chosenSamples(model.tallies, view);
  $("verdicts-section").hidden = !tallies.length;
  const column = (name) => ({
    name,
    has: ({ outcome }) => outcome.verdict === name || outcome.failure === name,
    text: (matching, language) => {
      const samples = whole(total(matching, "samples"));
      const listed = name !== "accepted" && model.failures.length > 0;
      return listed ? el("button", { click: () => listFailures(language, name) }, samples) : samples;
    },
  });
  const ofAccepted = ["fails_only_paper", "fails_strict"].map((name) => ({
    ...column(name),
    heading: [spelled(name), el("small", {}, "of the accepted")],
  }));
  show("verdicts", tallyTable("Samples by verdict", tallies, [...DATA.verdicts.map(column), ...ofAccepted]));
}

function drawTokens(view, { picked: { model } }) {
  const tallies = chosenSamples(model.tallies, view).filter(({ counted }) => counted);
  $("tokens-section").hidden = !tallies.length;
  const meanTokens = (matching) => whole(total(matching, "tokens") / total(matching, "counted"));
  const columns = [
    { name: "replies", has: Boolean, text: (matching) => whole(total(matching, "counted")) },
    { name: "total", has: Boolean, text: (matching) => whole(total(matching, "tokens")) },
    { name: "all", heading: "mean", has: Boolean, text: meanTokens },
    ...DATA.verdicts.map((name) => ({
      name,
      has: ({ outcome }) => outcome.verdict === name,
      text: meanTokens,
    })),
  ];
  show("tokens", tallyTable("Completion tokens", tallies, columns));
}
