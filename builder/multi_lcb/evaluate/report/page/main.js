// Draws the view, and again whenever the reader or the address changes it.
const FILTERS = ["from", "to", "languages", "difficulty", "platform", "ids", "find", "reasoning", "common"];
const FIGURES = [...FILTERS, "score", "k"];
const OF_MODEL = [...FIGURES, "model"];

// Each part is drawn again only when something that it depends on has changed.
const PARTS = [
  [drawWarnings, FIGURES],
  [drawBoard, [...FIGURES, "sort", "intervals"]],
  [markPickedRow, [...OF_MODEL, "sort", "intervals"]],
  [drawScatter, [...OF_MODEL, "rival", "width"]],
  [drawMonths, [...OF_MODEL, "rival", "curve", "cutoff", "width"]],
  [drawLanguages, [...OF_MODEL, "rival"]],
  [drawGroups, [...OF_MODEL, "by"]],
  [drawCutoff, [...OF_MODEL, "cutoff"]],
  [drawCauses, OF_MODEL],
  [drawFlips, [...OF_MODEL, "rival"]],
  [drawVerdicts, OF_MODEL],
  [drawTokens, OF_MODEL],
  [drawFailures, [...OF_MODEL, "failure", "failureLanguage", "failureTask"]],
];

let current = {};
let chosen;
let typedIntoLast;

function draw(next, typedInto) {
  const view = { ...next, width: $("board").offsetWidth }; // measured once, before anything moves
  const changed = (names) => names.some((name) => String(view[name]) !== String(current[name]));
  if (changed(FIGURES)) {
    chosen = chooseColumns(view);
    chosen.standings = standingsOf(chosen);
  }
  const picked = pickModels(view, chosen);
  const focused = document.activeElement.dataset.focus;
  showControls(next, typedInto);
  for (const name of document.querySelectorAll(".model-name")) name.textContent = view.model;
  for (const [drawPart, names] of PARTS) if (changed(names)) drawPart(view, { ...chosen, ...picked });
  if (focused)
    document.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  markOverflows();
  current = view;
}

// The model on show and its rival, each with its column. They are shown even when the board leaves them out.
function pickModels(view, { columns }) {
  const withColumn = (model) => model && { model, column: columns.get(model) ?? ownColumn(model, view) };
  const rival = view.rival === view.model ? undefined : modelNamed(view.rival);
  return { picked: withColumn(modelNamed(view.model)), rival: withColumn(rival) };
}

// Typing into one control, or dragging it, is one step for Back.
function choose(changes, typedInto) {
  const before = viewInAddress();
  const view = { ...before, ...changes };
  if (view.rival === view.model && changes.model) view.rival = before.model;
  draw(view, typedInto);
  if (addressOf(view) === addressOf(before)) return;
  history[typedInto && typedInto === typedIntoLast ? "replaceState" : "pushState"](null, "", addressOf(view));
  typedIntoLast = typedInto;
}

function goTo(id) {
  $(id).scrollIntoView();
  $(id).focus({ preventScroll: true });
}

function followAddress() {
  typedIntoLast = undefined;
  draw(viewInAddress());
}

buildControls();
$("app").hidden = false;
$("app").addEventListener("input", ({ target }) => {
  const changes = changeBy(target);
  if (changes) choose(changes, ["date", "range", "search"].includes(target.type) ? target : undefined);
});
$("app").addEventListener("focusout", ({ target }) => target.type === "date" && followAddress());
$("reset").addEventListener("click", () =>
  choose(Object.fromEntries(FILTERS.map((name) => [name, DEFAULT_VIEW[name]]))),
);
$("to-setup")?.addEventListener("click", () => goTo("setup"));
addEventListener("hashchange", followAddress);
addEventListener("pageshow", followAddress); // after it, a browser has restored what it remembers of the controls
addEventListener("resize", () => draw(viewInAddress(), document.activeElement));
$("filters").open = matchMedia("(min-width: 700px)").matches;
followAddress();
