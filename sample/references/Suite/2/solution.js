const rows = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
if (rows.length === 0) process.exit(1);
const readings = new Map();
for (const [station, reading] of rows.map((row) => row.split(","))) {
  readings.set(station, [...(readings.get(station) ?? []), Number(reading)]);
}
for (const station of [...readings.keys()].sort()) {
  const own = readings.get(station);
  console.log(station, own.reduce((sum, each) => sum + each) / own.length);
}
