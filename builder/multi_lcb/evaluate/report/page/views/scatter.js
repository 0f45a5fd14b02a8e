// The baseline against the other languages. Both axes are on the same tasks, so a dot lies its gap off the diagonal.

function pointsOf({ model, column, apart, gap }, shown) {
  if (!gap) return [];
  const role = roleOf(model, shown);
  const scores = besideBaseline(column);
  const point = (name, value, found, main) => {
    const tip = `${model.name}\n${name} ${percent(value)}, ${titleOf(DATA.baseline)} ${percent(value - found.value)}\nGap ${describe(found)}`;
    return { model, role, apart, name, tip, main, gap: found, own: value - found.value, rest: value };
  };
  const points = [
    point(
      scores.size > 1 ? "Other languages" : titleOf(...scores.keys()),
      mean([...scores.values()]),
      gap,
      true,
    ),
  ];
  if (role !== "picked" || scores.size === 1) return points;
  const gaps = gapsOf(column);
  return [
    ...points,
    ...[...scores].map(([language, value]) => point(titleOf(language), value, gaps.get(language), false)),
  ];
}

function labelOfPoint({ model, role, name, gap, main }, few) {
  if (!main) return few && name;
  return role === "other" && !few ? model.name : `${model.name} ${figure(gap)}`;
}

function dotOf({ x, y, role, main, apart, model, tip }) {
  const look = {
    class: `dot ${role} ${apart ? "apart" : ""} ${main ? "" : "minor"}`,
    r: !main ? 2.5 : role === "other" ? 4.5 : 6,
  };
  return svg(
    "circle",
    { ...look, cx: x, cy: y, click: () => choose({ model: model.name }) },
    svg("title", {}, tip),
  );
}

function drawScatter(view, shown) {
  const baseline = titleOf(DATA.baseline);
  const points = shown.standings.flatMap((standing) => pointsOf(standing, shown));
  $("scatter-section").hidden = !points.length;
  if (!points.length) return;
  const models = points.filter(({ main }) => main);
  const few = models.length <= FEW_MODELS;
  const ticks = percentTicks(points.flatMap(({ own, rest }) => [own, rest]));
  const { root, y, box } = frame(view.width, few ? 380 : 540, ticks, `${baseline}, %`, "Other languages, %");
  const x = scale(ticks[0], ticks.at(-1), box.left, box.right);
  const dots = points.map((point) => ({
    ...point,
    x: x(point.own),
    y: y(point.rest),
    label: labelOfPoint(point, few),
  }));
  dots.sort((a, b) => b.main - a.main || byRole(b, a) || Math.abs(b.gap.value) - Math.abs(a.gap.value));
  const stems = dots.filter(({ main, role }) => main && role !== "other");
  root.append(
    ...ticks.map((tick) => svgText(x(tick), box.bottom + 16, tickText(tick))),
    svg("line", { class: "guide", x1: box.left, y1: box.bottom, x2: box.right, y2: box.top }),
    ...stems.map((dot) =>
      svg("line", { class: `stem ${dot.role}`, x1: dot.x, x2: dot.x, y1: dot.y, y2: y(dot.own) }),
    ),
    ...labelsFor(dots, box),
    ...dots.toReversed().map(dotOf),
  );
  show(
    "scatter",
    root,
    legend(models),
    [shown.picked, shown.rival].map((side) => side && whyNoDot(view, side)),
  );
}

function whyNoDot(view, { model, column }) {
  if (!column.size) return hint(noScoresOf(model, view));
  const needs = `a dot needs tasks that are scored in both ${titleOf(DATA.baseline)} and another language`;
  return !gapsOf(column).size && hint(`${model.name} has no dot: ${needs}.`);
}
