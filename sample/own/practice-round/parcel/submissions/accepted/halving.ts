import * as readline from "readline";

async function main(): Promise<void> {
  const reader = readline.createInterface({ input: process.stdin });
  const lines = reader[Symbol.asyncIterator]();
  const readLine = async (): Promise<string> => (await lines.next()).value;
  let low = 1;
  let high = Number(await readLine());
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    console.log(`? ${middle}`);
    if ((await readLine()) === "heavier") low = middle + 1;
    else high = middle;
  }
  console.log(`! ${low}`);
  reader.close();
}

main();
