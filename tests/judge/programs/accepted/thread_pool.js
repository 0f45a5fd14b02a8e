const fs = require("fs");
const { promisify } = require("util");
const zlib = require("zlib");

fs.readFile("/dev/stdin", async (_, bytes) => {
  const again = await promisify(zlib.gunzip)(await promisify(zlib.gzip)(bytes));
  const [a, b] = String(again).split(" ").map(Number);
  process.once("beforeExit", () => fs.write(1, `${a + b}\n`, () => {}));
});
