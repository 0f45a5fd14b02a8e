// The twin of metrics.py. Scores are { keys, values }: the tasks that count, and an array that a key indexes.
// A board has 300,000 scores, so these functions are plain loops that copy little.
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

function meanOf({ keys, values }) {
  let total = 0;
  for (let place = 0; place < keys.length; place++) total += values[keys[place]];
  return total / keys.length;
}

function squaresAround(centre, { keys, values }) {
  let total = 0;
  for (let place = 0; place < keys.length; place++) total += (values[keys[place]] - centre) ** 2;
  return total;
}

// A set of keys, as one flag a key.
function flagsOf(keys, flags = new Uint8Array(IDS.length)) {
  for (let place = 0; place < keys.length; place++) flags[keys[place]] = 1;
  return flags;
}

// A model's languages mostly share one list of keys, and `flags` is the same for them all.
let lastNarrowed = {};

function only({ keys, values }, flags) {
  if (lastNarrowed.keys !== keys || lastNarrowed.flags !== flags) {
    lastNarrowed = { keys, flags, kept: keys.filter((key) => flags[key]) };
  }
  return { keys: lastNarrowed.kept, values };
}

// Score minus baseline, on the tasks that both have.
function paired(scores, baseline = { keys: [] }) {
  const { keys } = scores.keys === baseline.keys ? scores : only(scores, flagsOf(baseline.keys));
  const values = new Float64Array(IDS.length);
  for (let place = 0; place < keys.length; place++) {
    values[keys[place]] = scores.values[keys[place]] - baseline.values[keys[place]];
  }
  return { keys, values };
}

// One number a task, whose mean is the mean of the languages' means.
function byTask(languages) {
  if (languages.length === 1) return languages[0];
  const present = flagsOf([]);
  for (const keys of distinct(languages.map(({ keys }) => keys))) flagsOf(keys, present);
  const all = ALL_KEYS.filter((key) => present[key]);
  const means = languages.map(meanOf);
  const combined = new Float64Array(IDS.length).fill(mean(means));
  languages.forEach(({ keys, values }, index) => {
    const weight = all.length / (languages.length * keys.length);
    for (let place = 0; place < keys.length; place++) {
      combined[keys[place]] += weight * (values[keys[place]] - means[index]);
    }
  });
  return { keys: all, values: combined };
}

function estimate(languages, floor, padding) {
  const tasks = byTask(languages);
  const value = meanOf(tasks);
  const size = tasks.keys.length + padding;
  const centre = (value * tasks.keys.length + (padding * (floor + 1)) / 2) / size;
  const ends = (padding * ((floor - centre) ** 2 + (1 - centre) ** 2)) / 2;
  const margin = (DATA.z * Math.sqrt(squaresAround(centre, tasks) + ends)) / size;
  return {
    value,
    low: Math.max(floor, Math.min(value, centre - margin)),
    high: Math.min(1, Math.max(value, centre + margin)),
    counts: languages.map(({ keys }) => keys.length),
  };
}

const meanScore = (languages) => estimate(languages, 0, DATA.z ** 2);
const meanDifference = (languages) => ({ ...estimate(languages, -1, 2), signed: true });

function change(before, after) {
  const value = after.value - before.value;
  return {
    ...after,
    value,
    low: value - Math.hypot(after.value - after.low, before.high - before.value),
    high: value + Math.hypot(after.high - after.value, before.value - before.low),
    counts: after.counts.map((count, index) => count + before.counts[index]),
    signed: true,
  };
}
