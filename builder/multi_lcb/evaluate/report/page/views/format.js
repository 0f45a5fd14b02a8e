// Figures as a reader sees them. They round as text.py does.
const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1, roundingMode: "halfEven" };
const PLAIN = new Intl.NumberFormat("en-US", { ...ONE_DECIMAL, signDisplay: "never" });
const SIGNED = new Intl.NumberFormat("en-US", { ...ONE_DECIMAL, signDisplay: "exceptZero" });
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0, roundingMode: "halfEven" });

const whole = (number) => WHOLE.format(number);
const percent = (fraction, signed) => (signed ? SIGNED : PLAIN).format((100 * fraction).toFixed(9));
const figure = ({ value, signed }) => percent(value, signed);
const interval = ({ low, high, signed }) => `[${percent(low, signed)}, ${percent(high, signed)}]`;
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const spelled = (name) => name.replaceAll("_", " ");
const titleOf = (language) => TITLES.get(language) ?? language;
const languageList = (languages) => languages.map(titleOf).join(", ");
const some = (names) =>
  names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
const scoreName = (view) => `${view.score} pass@${view.k}`;

// A difference has a tone only when its interval leaves out zero.
function toneOf({ signed, low, high }) {
  if (signed && low > 0) return "good";
  return signed && high < 0 ? "bad" : undefined;
}

const span = (counts) =>
  distinct([Math.min(...counts), Math.max(...counts)])
    .map(whole)
    .join("–");
const tasksWord = (counts) => `${span(counts)} task${span(counts) === "1" ? "" : "s"}`;
const describe = (found) => `${figure(found)} ${interval(found)} on ${tasksWord(found.counts)}`;
const noScoresOf = (model, view) => `${model.name} has no ${scoreName(view)} score on the chosen tasks.`;
