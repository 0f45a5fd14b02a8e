// Everything reaches the page through these helpers, as text nodes. Nothing is ever parsed as HTML.
const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const hint = (...text) => el("p", { class: "hint" }, text);
const show = (id, ...children) => $(id).replaceChildren(...children.flat(Infinity).filter(Boolean));

const scrolling = (label, content) =>
  el("div", { class: "scroll", role: "group", "aria-label": label }, content);

function table(label, headings, rows) {
  const head = el(
    "tr",
    {},
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  return scrolling(label, el("table", {}, el("thead", {}, head), el("tbody", {}, rows)));
}

// A table that fits keeps its headings at the top of the window. A wider one scrolls in a box, also by keyboard.
function markOverflows() {
  const boxes = [...document.querySelectorAll(".scroll")];
  const wide = boxes.filter((box) => box.firstElementChild.offsetWidth > box.offsetWidth);
  for (const box of boxes) {
    box.classList.toggle("wide", wide.includes(box));
    box.tabIndex = wide.includes(box) ? 0 : -1;
  }
}

// Scrolls a wide table until a cell is in view beside the first column. A browser would leave it under that column.
function revealCell(inCell) {
  const [cell, box] = [inCell.closest("th, td"), inCell.closest(".scroll")];
  if (!cell?.previousElementSibling || !box) return;
  const { left, right } = cell.getBoundingClientRect();
  const start = cell.parentNode.firstElementChild.getBoundingClientRect().right;
  const end = box.getBoundingClientRect().left + box.clientWidth;
  if (left < start) box.scrollLeft -= Math.ceil(start - left);
  else if (right > end) box.scrollLeft += Math.ceil(right - end);
}

// Its content is made when it is first opened.
function expandable(summary, makeContent, open = false) {
  const details = el("details", { open }, el("summary", {}, summary), open && makeContent());
  details.addEventListener("toggle", () => details.childElementCount === 1 && details.append(makeContent()));
  return details;
}
