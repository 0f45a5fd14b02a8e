// The twin of common_tasks.py, and of the common tasks in scores.py.

// By language, the keys of the tasks that have a result that is not an error.
function scoredKeys(model, view) {
  if (!model.tallies.length) {
    const column = ownColumn(model, { ...view, score: "paper", k: 1 });
    return new Map([...column].map(([language, { keys }]) => [language, keys]));
  }
  const scored = chosenSamples(model.tallies, view).filter(({ outcome }) => outcome.scored);
  const byLanguage = Map.groupBy(scored, ({ language }) => language);
  return new Map(
    [...byLanguage].map(([language, tallies]) => [language, distinct(tallies.map(({ task }) => task.key))]),
  );
}

function keysInBoth(keys, others) {
  const flags = flagsOf(others);
  return keys.filter((key) => flags[key]);
}

const sharedKeys = (lists) => lists.toSorted((a, b) => a.length - b.length).reduce(keysInBoth);
const isWhole = (model) => !model.partial && !model.unfinished;

function fewestCommon(counts) {
  const ordered = counts.toSorted((a, b) => a - b);
  const small = ordered.slice(0, Math.max(2, Math.floor(ordered.length / 4) + 1)).at(-1);
  const median = ordered[Math.floor(ordered.length / 2)];
  return Math.min(DATA.enoughTasks, Math.max(small / 2, median / 20));
}

// `entrants` are { model, keys }.
function largestGroup(entrants, fewest) {
  if (sharedKeys(entrants.map(({ keys }) => keys)).length >= fewest) return entrants;
  const groups = entrants.map((first) => {
    const overlaps = new Map(entrants.map((one) => [one, keysInBoth(first.keys, one.keys).length]));
    const found = { group: [], common: first.keys };
    for (const entrant of entrants.toSorted((a, b) => overlaps.get(b) - overlaps.get(a))) {
      const narrowed = keysInBoth(found.common, entrant.keys);
      if (narrowed.length < fewest) continue;
      found.group.push(entrant);
      found.common = narrowed;
    }
    return found;
  });
  return groups.sort((a, b) => b.group.length - a.group.length || b.common.length - a.common.length)[0].group;
}

function comparedEntrants(all) {
  const whole = all.filter(({ model }) => isWhole(model));
  const entrants = whole.length ? whole : all;
  const group = largestGroup(entrants, fewestCommon(entrants.map(({ keys }) => keys.length)));
  return group.length > 1 ? group : largestGroup(entrants, 1);
}

// The columns on the common tasks. A model that lacks some of them in a language keeps its own there.
function onCommonTasks(own, view) {
  const columns = new Map([...own].map(([model, column]) => [model, new Map(column)]));
  const scored = [...own.keys()].map((model) => [model, scoredKeys(model, view)]);
  for (const language of LANGUAGES) {
    const rivals = [...columns.values()].filter((column) => column.has(language));
    if (!rivals.length) continue;
    const entrants = scored.map(([model, keys]) => ({ model, keys: keys.get(language) }));
    const compared = comparedEntrants(entrants.filter(({ keys }) => keys));
    const lists = compared.flatMap(({ model, keys }) => [keys, own.get(model).get(language)?.keys]);
    const keys = sharedKeys(distinct(lists.filter(Boolean)));
    for (const column of rivals) {
      const scores = column.get(language);
      if (keys.length && keysInBoth(keys, scores.keys).length === keys.length)
        column.set(language, { keys, values: scores.values });
    }
  }
  return columns;
}
