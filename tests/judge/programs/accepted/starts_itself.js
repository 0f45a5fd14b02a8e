if (process.send) {
  process.once("message", ([a, b]) => process.send(a + b, () => process.disconnect()));
} else {
  const child = require("child_process").fork(__filename);
  child.on("message", (sum) => console.log(sum));
  child.send(require("fs").readFileSync(0, "utf8").split(" ").map(Number));
}
