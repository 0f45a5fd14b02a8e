// Parses main.js without running it, and marks an ES module as one. `node --check` passes any file that looks
// like a module, and Node's own guess misses some that await at the top level.
const { readFileSync, writeFileSync } = require("fs");
const { compileFunction } = require("vm");

const source = readFileSync("main.js", "utf8");

function errorAsScript(text) {
  try {
    compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"], { filename: "main.js" });
    return null;
  } catch (error) {
    return error;
  }
}

// To a script, `await (x)` is a call of a function by that name. A static block refuses the word.
function awaitsAtTopLevel() {
  if (!/\bawait\b/.test(source)) return false;
  const error = errorAsScript(`(class { static { ${source.replace(/^#!.*/, "")}\n} })`);
  return error?.message === "Unexpected reserved word";
}

const asScript = errorAsScript(source);
if (asScript || awaitsAtTopLevel()) {
  const asModule = require("child_process").spawnSync(
    process.execPath,
    [...process.execArgv, "--input-type=module", "--check"],
    { input: source, encoding: "utf8" },
  );
  if (asModule.status === 0) {
    writeFileSync("package.json", '{"type": "module"}');
  } else if (asScript) {
    const looksLikeModule = /^\s*(import|export)\b/m.test(source);
    console.error((looksLikeModule ? asModule.stderr : asScript.stack).replace(/^ {4}at .*\n?/gm, ""));
    process.exitCode = 1;
  }
}
