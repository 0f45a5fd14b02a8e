const text = await (new Response(Deno.stdin.readable)).text();
const [a, b] = text.split(" ").map(Number);
console.log(a + b);
