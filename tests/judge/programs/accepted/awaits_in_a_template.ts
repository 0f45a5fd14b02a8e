const [a, b]: number[] = `${await Deno.readTextFile("/dev/stdin")}`.split(" ").map(Number);
console.log(a + b);
