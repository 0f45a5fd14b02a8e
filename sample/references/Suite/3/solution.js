const fs = require("fs");
const [source, target] = fs.readFileSync(0, "utf8").split("\n");
const lines = fs.readFileSync(source, "utf8").split("\n").slice(0, -1);
fs.writeFileSync(target, lines.map((line, index) => `${index + 1}: ${line}\n`).join(""));
console.log(lines.length);
