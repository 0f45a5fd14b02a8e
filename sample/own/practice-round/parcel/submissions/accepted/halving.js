const reader = require("readline").createInterface({ input: process.stdin });
let low = 1, high, middle;

reader.on("line", (line) => {
  if (high === undefined) high = Number(line);
  else if (line === "heavier") low = middle + 1;
  else high = middle;
  if (low < high) {
    middle = Math.floor((low + high) / 2);
    console.log(`? ${middle}`);
  } else {
    console.log(`! ${low}`);
    reader.close();
  }
});
