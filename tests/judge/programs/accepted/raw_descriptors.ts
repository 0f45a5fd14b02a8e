import { closeSync, fstatSync, readSync, writeSync } from "fs";

const bytes = Buffer.alloc(fstatSync(0).size);
readSync(0, bytes, 0, bytes.length, 0);
closeSync(0);
const [a, b] = bytes.toString().split(" ").map(Number);
process.on("exit", () => writeSync(1, `${a + b}\n`));
