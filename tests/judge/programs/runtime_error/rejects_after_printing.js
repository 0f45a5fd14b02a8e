require("fs").promises.readFile("/dev/stdin", "utf8").then((text) => {
  const [a, b] = text.split(" ").map(Number);
  console.log(a + b);
  throw new Error("nobody catches this");
});
