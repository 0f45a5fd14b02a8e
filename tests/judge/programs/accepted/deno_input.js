let text = "";
for await (const chunk of Deno.stdin.readable) text += new TextDecoder().decode(chunk);
const [a, b] = text.split(" ").map(Number);
await Deno.stdout.write(new TextEncoder().encode(`${a + b}\n`));
