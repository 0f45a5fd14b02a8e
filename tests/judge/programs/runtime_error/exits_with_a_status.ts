const [a, b] = prompt()!.split(" ").map(Number);
console.log(a + b);
setTimeout(() => Deno.exit(3), 5);
