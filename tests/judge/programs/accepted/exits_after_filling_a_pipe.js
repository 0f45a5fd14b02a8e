const fs = require("fs");
const [a, b] = fs.readFileSync(0, "utf8").split(" ").map(Number);
fs.writeFileSync("/dev/stdout", "");
console.log(" ".repeat(8 << 20) + (a + b));
process.exit(0);
