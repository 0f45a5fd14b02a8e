const FAILURES_A_PAGE = 30;

function samplesOf(model, view) {
  return model.samples
    .filter(([task]) => inWindow(model.tasks[task], view))
    .map(([task, language, number, verdict, evidence]) => ({
      task: model.tasks[task],
      language: DATA.languages[language][0],
      number,
      verdict: DATA.verdicts[verdict].name,
      evidence,
    }));
}

// The text, with the first token marked that the other text does not have in the same place.
function markDifference(text, other) {
  const theirs = other.match(/\S+/g) ?? [];
  const token = [...text.matchAll(/\S+/g)].find((match, index) => match[0] !== theirs[index]);
  if (!token) return text;
  return [text.slice(0, token.index), el("mark", {}, token[0]), text.slice(token.index + token[0].length)];
}

const block = (name, heading, content) =>
  el("div", {}, el("h3", {}, heading), el("pre", { "data-part": name, tabindex: 0 }, content));

const failsGeneratedTest = ({ passed, passedStrict }) => passed && passedStrict === false;

function groupOfTest(evidence) {
  if (failsGeneratedTest(evidence)) return "generated";
  return evidence.public ? "public" : "hidden";
}

function evidenceBlocks(evidence) {
  const [code, detail, input, expected, actual] = ["code", "detail", "input", "expected", "actual"].map(
    (name) => DATA.texts[evidence[name]],
  );
  const test = input !== undefined && [
    block("input", `Input of ${groupOfTest(evidence)} test ${evidence.test}`, input),
    el(
      "div",
      { class: "sides" },
      block("expected", "Expected", markDifference(expected, actual)),
      block("actual", "Actual", markDifference(actual, expected)),
    ),
  ];
  const outcome = el("div", {}, test, detail && block("detail", "Message", detail));
  return el("div", { class: "sides" }, block("code", "Code", code), outcome);
}

function remarkOn(evidence) {
  const { gradable, passed, passedPaper } = evidence;
  if (failsGeneratedTest(evidence)) return passedPaper ? "fails strict only" : "fails strict and paper";
  if (!gradable) return "ungradable: counts for paper only";
  if (passed) return "fails paper only";
  return passedPaper && "passes paper";
}

function failureEntry({ task, language, number, verdict, evidence }) {
  const facts = [`sample ${number}`, task.difficulty, task.day, remarkOn(evidence)].filter(Boolean);
  const summary = el(
    "summary",
    {},
    el("span", {}, el("b", {}, task.id)),
    el("span", {}, titleOf(language)),
    el("span", { class: evidence.passed ? "" : "bad" }, verdict.replace("_", " ")),
    el("span", { class: "hint" }, facts.join(" · ")),
  );
  return el("details", {}, summary, evidenceBlocks(evidence));
}

function drawFailures(samples) {
  const [language, verdict] = [$("failure-language").value, $("failure-verdict").value];
  const wanted = $("failure-task").value.trim().toLowerCase();
  const failures = samples.filter(
    (sample) =>
      sample.evidence &&
      (!language || sample.language === language) &&
      (!verdict || sample.verdict === verdict) &&
      sample.task.id.toLowerCase().includes(wanted),
  );
  const showMore = () => {
    const shown = $("failures").childElementCount;
    $("failures").append(...failures.slice(shown, shown + FAILURES_A_PAGE).map(failureEntry));
    $("more-failures").hidden = shown + FAILURES_A_PAGE >= failures.length;
  };
  $("failure-count").textContent = count(failures.length, "failure");
  $("failures").replaceChildren();
  $("more-failures").onclick = showMore;
  showMore();
  $("failures").firstElementChild?.setAttribute("open", "");
}
