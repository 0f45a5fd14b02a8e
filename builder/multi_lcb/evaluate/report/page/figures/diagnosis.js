// The twin of diagnosis.py.
const total = (tallies, name) => sum(tallies.map((tally) => tally[name]));

// For each cause, the points of pass@1 that it adds to each language's gap.
function causesOf(model, column, score) {
  const scored = model.tallies.filter(({ outcome }) => outcome[score] !== null);
  const byLanguage = Map.groupBy(scored, ({ language }) => language);
  const lostTo = (cause) => (scores, language) => {
    const [lost, samples] = [new Float64Array(IDS.length), new Float64Array(IDS.length)];
    for (const tally of byLanguage.get(language)) {
      samples[tally.task.key] += tally.samples;
      if (!tally.outcome[score] && tally.outcome.cause === cause) lost[tally.task.key] -= tally.samples;
    }
    return { keys: scores.keys, values: lost.map((count, key) => count / samples[key]) };
  };
  return new Map(DATA.causes.map((cause) => [cause, gapsOf(mapColumn(column, lostTo(cause)))]));
}

// The tasks whose score moved by more than a half, from `theirs` to `column`.
function flipsOf(column, theirs) {
  return [...column].flatMap(([language, scores]) => {
    const moved = paired(scores, theirs.get(language));
    return moved.keys
      .filter((key) => Number(Math.abs(moved.values[key]).toFixed(9)) > DATA.flip)
      .map((key) => ({ language, key, before: theirs.get(language).values[key], after: scores.values[key] }));
  });
}
