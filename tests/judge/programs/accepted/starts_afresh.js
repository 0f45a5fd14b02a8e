// Each test, and each program before this one, leaves its marks. None may be found again.
const fs = require("fs");
const marks = [globalThis.mark, fs.mark, Object.prototype.mark, process.env.MARK, process.stdout.mark, process.exitCode];
const fresh =
  marks.every((mark) => mark === undefined) &&
  process.listenerCount("exit") === 0 &&
  process.cwd() === "/box" &&
  !fs.existsSync("/tmp/mark") &&
  !("LD_PRELOAD" in process.env) &&
  require.main === module &&
  process.argv.slice(1).join() === "/box/main.js" &&
  process.pid === Number(fs.readlinkSync("/proc/self"));
const [a, b] = fs.readFileSync(0, "utf8").split(" ").map(Number);
console.log(fresh ? a + b : "stale");

globalThis.mark = fs.mark = Object.prototype.mark = process.env.MARK = process.stdout.mark = 1;
process.exitCode = 0;
process.on("exit", () => {});
fs.writeFileSync("/tmp/mark", "");
process.chdir("/tmp");
