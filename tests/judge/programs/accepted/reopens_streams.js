const fs = require("fs");
const start = Buffer.alloc(2);
fs.readSync(0, start);
const [a, b] = (start + fs.readFileSync("/dev/stdin", "utf8")).split(" ").map(Number);
for (const digit of String(a + b)) fs.writeFileSync("/dev/stdout", digit);
console.log();
