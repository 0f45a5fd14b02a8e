// Draws the view, and again whenever the reader or the address changes it.
const FILTERS = ["from", "to", "languages", "difficulty", "platform", "ids", "find", "reasoning", "common"];
const FIGURES = [...FILTERS, "score", "k"];
const OF_MODEL = [...FIGURES, "model"];
const OF_FAILURES = [...OF_MODEL, "failure", "failureLanguage", "failureTask"];

// Each part is drawn again only when something that it depends on has changed.
const BOARD_PARTS = [
  [drawWarnings, FIGURES],
  [drawBoard, [...FIGURES, "sort", "intervals"]],
  [markPickedRow, [...OF_MODEL, "sort", "intervals"]],
];
const MODEL_PARTS = [
  [drawVersus, [...OF_MODEL, "rival"]],
  [drawScatter, [...OF_MODEL, "rival", "width"]],
  [drawMonths, [...OF_MODEL, "rival", "curve", "cutoff", "width"]],
  [drawLanguages, OF_MODEL],
  [drawGroups, [...OF_MODEL, "by"]],
  [drawCutoff, [...OF_MODEL, "rival", "curve", "cutoff"]],
  [drawCauses, OF_MODEL],
  [drawVerdicts, OF_MODEL],
  [drawTokens, OF_MODEL],
  [drawFailures, [...OF_FAILURES, "open"]],
];

let current = {};
let chosen;

const differIn = (names, a, b) => names.some((name) => String(a[name]) !== String(b[name]));

function draw(asked, typedInto) {
  const width = $("board").offsetWidth; // measured once, before anything moves
  if (differIn(FIGURES, asked, current)) {
    chosen = chooseColumns(asked);
    chosen.standings = standingsOf(chosen);
    chosen.whyNothing = whyNothingIsChosen(asked);
  }
  const view = { ...withinFilters(asked, chosen.standings), width };
  const focused = document.activeElement.dataset.focus;
  showControls(view, typedInto);
  for (const slot of document.querySelectorAll("[data-name]")) slot.textContent = view[slot.dataset.name];
  $("details").hidden = Boolean(chosen.whyNothing);
  const parts = chosen.whyNothing ? BOARD_PARTS : [...BOARD_PARTS, ...MODEL_PARTS];
  const shown = { ...chosen, ...pickModels(view, chosen) };
  for (const [drawPart, names] of parts) if (differIn(names, view, current)) drawPart(view, shown);
  if (focused)
    document.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  markOverflows();
  if (differIn([...FIGURES, "sort", "intervals", "width"], view, current)) revealSortedColumn();
  current = view;
}

// The model on show and its rival, each with its column.
function pickModels(view, { columns }) {
  const withColumn = (model) => model && { model, column: columns.get(model) };
  const rival = view.rival === view.model ? undefined : modelNamed(view.rival);
  return { picked: withColumn(modelNamed(view.model)), rival: withColumn(rival) };
}

function choose(changes, typedInto) {
  const before = viewInAddress();
  const view = { ...before, ...changes };
  if (differIn(OF_FAILURES, view, before)) view.open = DEFAULT_VIEW.open;
  draw(view, typedInto);
  if (addressOf(view) === addressOf(before)) return;
  history[continuesStep(typedInto) ? "replaceState" : "pushState"](null, "", addressOf(view));
}

// Puts into the address what the page shows already. It is no step for Back.
function remember(changes) {
  Object.assign(current, changes);
  history.replaceState(null, "", addressOf({ ...viewInAddress(), ...changes }));
}

function goTo(id) {
  $(id).scrollIntoView();
  $(id).focus({ preventScroll: true });
}

function followAddress() {
  endStep();
  draw(viewInAddress());
}

buildControls();
watchSteps($("app"));
$("app").hidden = false;
$("app").addEventListener("input", ({ target }) => {
  const changes = changeBy(target, current);
  if (changes) choose(changes, ["date", "range", "search"].includes(target.type) ? target : undefined);
});
$("app").addEventListener("focusout", ({ target }) => target.type === "date" && followAddress());
$("app").addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && revealCell(target));
$("reset").addEventListener("click", () => choose(DEFAULT_VIEW));
$("swap").addEventListener("click", () => choose({ model: current.rival, rival: current.model }));
$("to-setup")?.addEventListener("click", () => goTo("setup"));
addEventListener("hashchange", followAddress);
addEventListener("pageshow", followAddress); // after it, a browser has restored what it remembers of the controls
addEventListener("resize", () => draw(viewInAddress(), document.activeElement));
$("filters").open = matchMedia("(min-width: 700px)").matches;
followAddress();
if (current.open.length) lastOpenFailure()?.scrollIntoView();
