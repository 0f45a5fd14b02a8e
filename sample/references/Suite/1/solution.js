const counts = Object.create(null);
for (const word of require("fs").readFileSync(0, "utf8").toLowerCase().match(/[a-z]+/g) ?? []) {
  counts[word] = (counts[word] ?? 0) + 1;
}
console.log(JSON.stringify(counts));
