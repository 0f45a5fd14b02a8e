// Installs libraries with npm, and moves them to where every program finds them.
const { spawnSync } = require("child_process");
const fs = require("fs");

const PROJECT = "/tmp/project";
const FOLDER = "/node_modules";

function npm(words, env) {
  const options = ["--no-audit", "--no-fund", "--no-update-notifier", "--install-links"];
  const { status } = spawnSync("npm", [...words, ...options], { cwd: PROJECT, env, stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

const wanted = [];
for (const words = process.argv.slice(2); words.length; ) {
  const [name, version, path] = words.splice(0, 3);
  wanted.push(path || (version ? `${name}@${version.replace(/^(@|==?)/, "")}` : name));
}
fs.mkdirSync(PROJECT);
fs.writeFileSync(`${PROJECT}/package.json`, "{}");
npm(["install", "--ignore-scripts", ...wanted], process.env);
// Packages' own scripts run without the registry's credentials.
npm(["rebuild"], Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_(\/\/|.*registry)/i.test(name))));

const { packages } = JSON.parse(fs.readFileSync(`${PROJECT}/package-lock.json`, "utf8"));
const versions = Object.entries(packages)
  .filter(([path]) => path.startsWith("node_modules/") && fs.existsSync(`${PROJECT}/${path}`))
  .map(([path, { version }]) => `${path.split("node_modules/").at(-1)} ${version ?? "0"}\n`);
fs.rmSync(`${PROJECT}/node_modules/.package-lock.json`, { force: true }); // it holds the registry's address
fs.cpSync(`${PROJECT}/node_modules`, FOLDER, { recursive: true, verbatimSymlinks: true });
fs.writeFileSync(`${FOLDER}/versions.txt`, versions.join(""));
