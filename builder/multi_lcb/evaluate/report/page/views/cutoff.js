// The scores before and after a training cutoff, of the picked model and its rival, in the chart's language.
function cutoffTable(view, role, { model, column }) {
  const inChart = (all) => new Map([...all].filter(([language]) => [AVERAGE, language].includes(view.curve)));
  const own = ownColumn(model, view);
  const sides = aroundCutoff(model, inChart(column), inChart(own), view.cutoff);
  const languages = view.curve === AVERAGE ? [...column.keys()] : [view.curve];
  const where = languages.length === 1 ? titleOf(languages[0]) : "each language";
  const heading = el("h3", {}, el("i"), `${model.name} in ${where}, before and after ${view.cutoff}`);
  const part = (...content) => el("div", { class: role }, heading, content);
  if (!column.size) return part(hint(noScoresOf(model, view)));
  if (!inChart(column).size) return part(hint(`${model.name} has no score in ${where}.`));
  const missing = !sides.before.size ? "on or before" : !sides.after.size && "after";
  const noChange = `${model.name} has no chosen task dated ${missing} ${view.cutoff}, so there is no change to show.`;
  const columns = ["before", "after", "change"].map((name) => ({ name, figures: sides[name] }));
  return part(
    missing && el("p", { class: "notice" }, noChange),
    sides.onOwnTasks && hint("This table uses the model's own tasks, as all common tasks lie on one side."),
    languageTable(`${model.name} around the cutoff`, columns),
  );
}

function drawCutoff(view, { picked, rival }) {
  $("cutoff-hint").hidden = !view.cutoff;
  if (!view.cutoff) return show("cutoff-figures");
  show("cutoff-figures", cutoffTable(view, "picked", picked), rival && cutoffTable(view, "rival", rival));
}
