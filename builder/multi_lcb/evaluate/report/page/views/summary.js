// What stands above the table of models: the tasks that the ranking rests on, and the models that it leaves out.
const rankingWords = (by) => (by === AVERAGE ? "by the average" : `in ${titleOf(by)}`);

function taskWords(view, leaders, by, tasks) {
  const counts = leaders.flatMap(({ figures }) => (figures.get(by) ?? overall(figures)).counts);
  const days = daysOf(tasks);
  const labels = [view.difficulty, view.platform].map((chosen) => chosen.join(" or ")).filter(Boolean);
  const undated = distinct(tasks.filter(({ day }) => !day).map(({ key }) => key)).length;
  return [
    el("b", {}, [span(counts), ...labels, span(counts) === "1" ? "task" : "tasks"].join(" ")),
    days.length > 0 && [
      ", dated ",
      el("b", { class: "window" }, distinct([days[0], days.at(-1)]).join(" to ")),
    ],
    days.length > 0 && undated > 0 && ` (${whole(undated)} without a date)`,
  ];
}

function summaryOf(view, standings, by) {
  if (!standings.length) return [];
  const leaders = leadersOf(standings);
  const isRanking = leaders.some(({ rank }) => rank);
  const who = leaders.length > 1 ? count(leaders.length, "model") : leaders[0].model.name;
  const tasks = tasksBehind(leaders, by);
  const days = daysOf(tasks);
  const keeps = taskFilter(view);
  const isOutside = (task) => (task.day < days[0] || task.day > days.at(-1)) && keeps(task);
  const longer = view.common ? leaders.filter(({ model }) => model.tasks.some(isOutside)).length : 0;
  return [
    isRanking ? `${who} ranked ${rankingWords(by)}, on the same ` : `${who}, on `,
    taskWords(view, leaders, by, tasks),
    ". ",
    el(
      "span",
      { class: "hint" },
      `Figures are ${scoreName(view)} in percent.`,
      longer > 0 && ` Other dates are left out for ${count(longer, "model")}.`,
    ),
  ];
}

// The step that gets these models ranked, if one does. Otherwise, the way to their rows.
function remedyFor(apart, group, view, by, ranked) {
  if (apart === "other tasks" && !view.common)
    return ["Compare on the common tasks", () => choose({ common: true })];
  const languages = [...(ranked?.column.keys() ?? [])];
  const hasMore = ({ column }) => languages.every((language) => column.has(language));
  if (apart === "other languages" && by === AVERAGE && group.some(hasMore))
    return ["Compare in the ranked models' languages", () => choose({ languages })];
  return ["Show", () => goTo(sectionId(apart))];
}

function unrankedLine(apart, group, view, by, ranked) {
  const counted = ({ model, figures }) =>
    `${model.name} (${tasksWord((figures.get(by) ?? overall(figures)).counts)})`;
  const names = some(group.map(apart === "other tasks" ? counted : ({ model }) => model.name));
  const reasons = {
    "other tasks": view.common ? "too few tasks in common with the others" : "scored on other tasks",
    "other languages": by === AVERAGE ? "a different set of languages" : `no ${titleOf(by)} score`,
    "partial or unfinished": "a quick or unfinished run",
  };
  const [offer, click] = remedyFor(apart, group, view, by, ranked);
  return el(
    "li",
    {},
    el("b", {}, "Not ranked"),
    ` (${reasons[apart]}): ${names}. `,
    el("button", { class: "link", click }, offer),
  );
}

function drawSummary(view, standings, by) {
  show("summary", summaryOf(view, standings, by));
  const ranked = standings.find(({ apart }) => !apart);
  const groups = [...Map.groupBy(standings, ({ apart }) => apart)].filter(([apart]) => apart);
  show(
    "unranked",
    groups.map(([apart, group]) => unrankedLine(apart, group, view, by, ranked)),
  );
}
