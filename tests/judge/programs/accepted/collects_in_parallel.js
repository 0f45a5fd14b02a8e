// It has work for V8's own threads, which a fork lacks.
require("v8").setFlagsFromString("--no-single-threaded --no-single-threaded-gc --parallel-scavenge --concurrent-sweeping");
const kept = Array.from({ length: 1e6 }, (_, index) => [index]);
const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(a + b + kept[0][0]);
