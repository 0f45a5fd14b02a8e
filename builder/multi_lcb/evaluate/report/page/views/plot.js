// What the charts share. They are drawn at their real size, so that their text is never scaled.
const MARGIN = { left: 42, right: 12, top: 12, bottom: 40 };
const NARROWEST = 280;
const FEW_MODELS = 6; // up to so many, a chart has room to say more of each

const scale = (low, high, start, end) => (value) => start + ((value - low) / (high - low)) * (end - start);
const svgText = (x, y, text, attributes) =>
  svg("text", { x, y, "text-anchor": "middle", ...attributes }, text);
const tickText = (tick) => String(Math.round(100 * tick));

// Whole tens of percent that hold all the values.
function percentTicks(values) {
  const low = Math.max(0, Math.ceil(10 * Math.min(...values)) - 1);
  const high = Math.min(10, Math.floor(10 * Math.max(...values)) + 1);
  return Array.from({ length: high - low + 1 }, (_, step) => (low + step) / 10);
}

function frame(room, height, ticks, xTitle, yTitle) {
  const width = Math.max(room, NARROWEST);
  const box = {
    left: MARGIN.left,
    top: MARGIN.top,
    right: width - MARGIN.right,
    bottom: height - MARGIN.bottom,
  };
  const y = scale(ticks[0], ticks.at(-1), box.bottom, box.top);
  const root = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${yTitle} against ${xTitle}` },
    ticks.map((tick) => [
      svg("line", { class: "grid", x1: box.left, x2: box.right, y1: y(tick), y2: y(tick) }),
      svgText(box.left - 6, y(tick) + 4, tickText(tick), { "text-anchor": "end" }),
    ]),
    svgText((box.left + box.right) / 2, height - 4, xTitle),
    svgText(-(box.top + box.bottom) / 2, 11, yTitle, { transform: "rotate(-90)" }),
  );
  return { root, y, box };
}

// The class that colours a model's marks.
function roleOf(model, { picked, rival }) {
  if (model === picked.model) return "picked";
  return model === rival?.model ? "rival" : "other";
}

const ROLES = ["other", "rival", "picked"]; // in the order of drawing
const byRole = (a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role);

function legend(marks) {
  const others = marks.filter(({ role }) => role === "other").length;
  const entry = (role, text) => el("span", { class: role }, el("i"), text);
  const named = marks
    .filter(({ role }) => role !== "other")
    .sort(byRole)
    .reverse();
  return el(
    "div",
    { class: "legend" },
    named.map(({ role, model }) => entry(role, model.name)),
    others > 0 && entry("other", count(others, "other model")),
  );
}
