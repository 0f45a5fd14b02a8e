// Finds where a wrong answer first leaves the expected one.
const CUT = "[...]";
const BYTES_BEFORE_DIFFERENCE = 200; // what the judge keeps of a long output before the place where it differs

const isCutAtStart = (text) => text.startsWith(`${CUT} `);

function tokensOf(text, from) {
  return [...text.matchAll(/\S+/g)].filter((token) => token.index + token[0].length > from);
}

function placeOfDifference(excerpt) {
  const before = new TextEncoder().encode(excerpt).slice(0, CUT.length + 1 + BYTES_BEFORE_DIFFERENCE);
  return new TextDecoder().decode(before).length;
}

// Fractions that agree to six digits are seldom the fault, and neither is the case of a word.
function nearlySame(a, b) {
  if (/[.e]/.test(a + b) && Math.abs(a - b) <= 1e-6 * Math.max(1, Math.abs(a))) return true;
  return a.toLowerCase() === b.toLowerCase();
}

// The token of each text that differs. One is undefined where its text has ended.
function firstDifference(expected, actual) {
  const bothCut = isCutAtStart(expected) && isCutAtStart(actual);
  const [wanted, printed] = [expected, actual].map((text) =>
    tokensOf(text, bothCut ? placeOfDifference(text) : 0),
  );
  const pairs = Array.from({ length: Math.max(wanted.length, printed.length) }, (_, place) => [
    wanted[place],
    printed[place],
  ]);
  const differing = pairs.filter(([a, b]) => a?.[0] !== b?.[0]);
  return differing.find(([a, b]) => !a || !b || !nearlySame(a[0], b[0])) ?? differing[0] ?? [];
}

function marked(text, token) {
  if (!token) return text;
  return [text.slice(0, token.index), el("mark", {}, token[0]), text.slice(token.index + token[0].length)];
}

function differenceInWords([wanted, printed]) {
  if (!wanted && !printed) return null;
  const { input: text, index } = printed ?? wanted;
  const line = isCutAtStart(text) ? "" : ` on line ${text.slice(0, index).split("\n").length}`;
  const shown = (token, ending) =>
    token ? el("code", {}, token[0].length > 80 ? `${token[0].slice(0, 80)}…` : token[0]) : ending;
  const words = [
    `First difference${line}: expected `,
    shown(wanted, "the end"),
    ", got ",
    shown(printed, "the end of the output"),
  ];
  return el("p", { class: "difference" }, words);
}
