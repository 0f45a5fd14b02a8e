// Puts each label near its dot, where it covers no dot and no other label.
const LABEL_HEIGHT = 13;
const LABEL_DISTANCES = [8, 18, 30, 46];
const LABEL_DIRECTIONS = [0, 180, 330, 210, 30, 150, 270, 90].map((degrees) => (degrees * Math.PI) / 180);
const FONT_FAMILY = getComputedStyle(document.body).fontFamily;
const RULER = document.createElement("canvas").getContext("2d");

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
const around = ({ x, y }, radius) => ({
  left: x - radius,
  right: x + radius,
  top: y - radius,
  bottom: y + radius,
});

function* placesNear({ x, y }, width) {
  for (const distance of LABEL_DISTANCES) {
    for (const angle of LABEL_DIRECTIONS) {
      const [across, down] = [Math.round(100 * Math.cos(angle)) / 100, Math.sin(angle)];
      const end = { x: x + across * distance, y: y + down * distance };
      const left = end.x + ((Math.sign(across) - 1) * width) / 2;
      const top = end.y + ((down - 1) * LABEL_HEIGHT) / 2;
      yield { left, top, right: left + width, bottom: top + LABEL_HEIGHT, end, distance };
    }
  }
}

// `dots` are { x, y, label, role }, the most important first. One that finds no room has no label, unless it is picked.
function labelsFor(dots, box) {
  const taken = dots.map((dot) => around(dot, 5));
  return dots
    .filter(({ label }) => label)
    .map((dot) => {
      RULER.font = `${dot.role === "other" ? 400 : 600} 11px ${FONT_FAMILY}`;
      const places = [...placesNear(dot, RULER.measureText(dot.label).width)];
      const visible = places.filter((place) => inside(place, box));
      const free = visible.find((place) => !taken.some((other) => overlap(place, other)));
      const place = free ?? (dot.role === "picked" && (visible[0] ?? places.at(-1)));
      if (!place) return null;
      taken.push(place);
      const leader = { class: "leader", x1: dot.x, y1: dot.y, x2: place.end.x, y2: place.end.y };
      return svg(
        "g",
        { class: `label ${dot.role}` },
        place.distance > LABEL_DISTANCES[0] && svg("line", leader),
        svg("text", { x: place.left, y: place.bottom - 3 }, dot.label),
      );
    })
    .filter(Boolean);
}
