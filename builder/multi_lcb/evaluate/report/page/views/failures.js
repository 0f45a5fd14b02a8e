// The picked model's failures: the program, the test, and what went wrong.
const FAILURES_A_PAGE = 30;
const NONE_OPEN = "none"; // an address that names no failure opens the first

const keyOfFailure = ({ task, language, number }) => `${task.id}.${language}.${number}`;

function block(name, heading, content) {
  return el("div", {}, el("h4", {}, heading), el("pre", { "data-part": name, tabindex: 0 }, content));
}

function groupOfTest({ outcome, shown }) {
  if (outcome.failure === "fails_strict") return "generated";
  return shown.public ? "public" : "hidden";
}

function testBlocks(failure) {
  const [input, expected, actual] = ["input", "expected", "actual"].map(
    (name) => DATA.texts[failure.shown[name]],
  );
  const test = `${groupOfTest(failure)} test ${failure.shown.test}`;
  if (failure.shown.interaction) {
    return [
      block("input", `The interactor's input in ${test}`, input),
      block("interaction", "Interaction (< is the interactor, > is the program)", actual),
    ];
  }
  const compared = ["wrong_answer", "fails_strict"].includes(failure.outcome.failure);
  const tokens = compared ? firstDifference(expected, actual) : [];
  const outputs = [
    block("expected", "Expected", marked(expected, tokens[0])),
    block("actual", "Actual", marked(actual, tokens[1])),
  ];
  return [
    differenceInWords(tokens),
    block("input", `Input of ${test}`, input),
    el("div", { class: "sides outputs" }, outputs),
  ];
}

function scrollToMarks(evidence) {
  for (const mark of evidence.querySelectorAll("mark")) mark.parentNode.scrollTop = mark.offsetTop - 60;
}

function replyBlock(verdict, end) {
  if (verdict === "model_error") return null; // the endpoint gave no reply
  const why = verdict === "truncated" ? "The token limit cut the reply" : "The reply held no program";
  return block("reply", `${why}. It ended`, end);
}

function evidenceOf(failure) {
  const [code, detail, replyEnd] = ["code", "detail", "replyEnd"].map(
    (name) => DATA.texts[failure.shown[name]],
  );
  const why = failure.outcome.failure === "fails_only_paper" ? "Why it fails only paper" : "Message";
  const outcome = [
    failure.shown.input !== undefined && testBlocks(failure),
    detail && block("detail", why, detail),
  ];
  const written = code ? block("code", "Program", code) : replyBlock(failure.outcome.verdict, replyEnd);
  const evidence = el("div", { class: "sides" }, el("div", {}, outcome), written);
  if (written && !outcome.some(Boolean)) evidence.replaceChildren(written);
  requestAnimationFrame(() => scrollToMarks(evidence));
  return evidence;
}

function remarkOn({ failure, scored, gradable, paper }) {
  if (!scored) return "left out of the scores";
  if (!gradable) return "ungradable: counts for paper only";
  if (failure === "fails_strict") return !paper && "fails paper too";
  return paper && "passes paper";
}

function failureEntry(failure, open) {
  const { task, language, number, outcome } = failure;
  const facts = [`sample ${number}`, task.difficulty, task.day, remarkOn(outcome)].filter(Boolean);
  const summary = [
    el("span", { class: "task" }, el("b", {}, task.id), task.title && ` ${task.title}`),
    el("span", {}, titleOf(language)),
    el("span", { class: outcome.verdict === "accepted" ? undefined : "bad" }, spelled(outcome.failure)),
    el("span", { class: "hint" }, facts.join(" · ")),
  ];
  const entry = expandable(summary, () => evidenceOf(failure), open);
  entry.dataset.failure = keyOfFailure(failure);
  entry.firstElementChild.addEventListener("click", () => rememberOpenFailures(entry));
  return entry;
}

// A click comes before the entry opens or closes. The one that was opened last is last in the address.
function rememberOpenFailures(clicked) {
  const others = [...$("failures").children].filter((entry) => entry.open && entry !== clicked);
  const open = [...others, ...(clicked.open ? [] : [clicked])].map(({ dataset }) => dataset.failure);
  remember({ open: open.length ? open : [NONE_OPEN] });
}

const lastOpenFailure = () =>
  [...$("failures").children].find(({ dataset }) => dataset.failure === current.open.at(-1));

function matchingFailures(samples, view) {
  const wanted = view.failureTask.trim().toLowerCase();
  return chosenSamples(samples, view).filter(
    ({ task, language, outcome }) =>
      outcome.failure &&
      (!view.failure || outcome.failure === view.failure) &&
      (!view.failureLanguage || language === view.failureLanguage) &&
      `${task.id} ${task.title ?? ""}`.toLowerCase().includes(wanted),
  );
}

function drawFailures(view, { picked: { model } }) {
  $("failures-section").hidden = !model.failures.length;
  const failures = matchingFailures(model.failures, view);
  const all = total(matchingFailures(model.tallies, view), "samples");
  $("failure-count").textContent =
    failures.length < all ? `${whole(failures.length)} of ${whole(all)}` : whole(all);
  $("failure-cap").hidden = failures.length >= all;
  const isOpen = (failure) =>
    view.open.length ? view.open.includes(keyOfFailure(failure)) : failure === failures[0];
  const showUpTo = (end) => {
    const page = failures.slice($("failures").childElementCount, end);
    $("failures").append(...page.map((failure) => failureEntry(failure, isOpen(failure))));
    $("more-failures").hidden = end >= failures.length;
  };
  show("failures");
  showUpTo(Math.max(FAILURES_A_PAGE, failures.findLastIndex(isOpen) + 1));
  $("more-failures").onclick = () => {
    const shown = $("failures").childElementCount;
    showUpTo(shown + FAILURES_A_PAGE);
    $("failures").children[shown].firstElementChild.focus();
  };
}
