const [a, b] = prompt()!.split(" ").map(Number);
console.log(a + b);
await new Promise(() => {});
