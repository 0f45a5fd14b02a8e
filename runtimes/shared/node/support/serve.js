// Preloaded after globals.js. It forks for each request, and the fork carries on as a new `node main.js` would.

// A worker thread is given the same preloads.
if (!require("worker_threads").isMainThread) return;

const { setFlagsFromString } = require("v8");
require("./rehearse.mjs");
const addon = { exports: {} };
process.dlopen(addon, "/opt/prepared/fork.so");

for (const path of Object.keys(require.cache)) if (!path.endsWith("/globals.js")) delete require.cache[path];
process.execArgv = process.execArgv.filter((word) => !word.endsWith(__filename));
const started = performance.timeOrigin;
Object.defineProperty(Performance.prototype, "timeOrigin", { get: () => started + fork.waitedMs });

const fork = addon.exports.serve();

Object.defineProperty(process, "pid", { value: fork.pid });
// The parent started elsewhere, or it would remember the package.json of its first program.
process.chdir("/box");
// V8 seeds Math.random at its first call, and would take the same seed in each fork.
setFlagsFromString(`--random-seed=${fork.seed}`);
Math.random();
setFlagsFromString("--random-seed=0");

if (fork.step === "compile") {
  require("./check.js");
  process.exit();
}
