// What the snapshot of the forking Node holds. It reads and prints as programs do, because V8 compiles a function
// only when it is first called, and each fork would do that again.
const fs = require("fs");
const readline = require("readline");

const COMMON_MODULES = "assert fs/promises net os perf_hooks readline/promises stream/web v8 worker_threads";
for (const name of COMMON_MODULES.split(" ")) require(name);

const output = new console.Console(process.stdout, process.stderr);

async function rehearse() {
  output.log(fs.readFileSync(__filename, "utf8"), fs.readFileSync(__filename).toString());
  for (const value of [1, 0.5, 1n, true]) output.log(value);
  output.error("%d", 1);
  fs.writeSync(1, "\n");

  for await (const line of readline.createInterface({ input: fs.createReadStream(__filename) })) output.log(line);
  for await (const text of fs.createReadStream(__filename).setEncoding("utf8")) process.stdout.write(text);
  const lines = readline.createInterface({ input: process.stdin, output: process.stdout, terminal: false });
  await new Promise((resolve) => lines.on("line", output.log).on("close", resolve));
  await new Promise((resolve) => setTimeout(setImmediate, 1, resolve));
}

rehearse();
