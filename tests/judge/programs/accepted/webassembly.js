// A WebAssembly module that adds two floats. A plain Node compiles it on another thread.
const bytes = Buffer.from("0061736d0100000001070160027c7c017c030201000707010361646400000a0901070020002001a00b", "hex");
WebAssembly.instantiate(bytes).then(({ instance }) => {
  console.log(instance.exports.add(...require("fs").readFileSync(0, "utf8").split(" ").map(Number)));
});
