extends: shared/node
title: TypeScript
aliases: [ts, deno, mts, cts]
extensions: [.ts, .mts, .cts]
fence: typescript
default: true
position: 7
prompt_note: It runs on Node.js 24, with only the built-in modules; types are not checked.

packages: [nodejs=24, esbuild]
environment:
  GOMAXPROCS: "1" # esbuild's threads

source: main.ts
compile:
  command: [sh, /opt/support/transpile.sh]
run:
  # Each collection of young objects scans the whole stack, so deep recursion needs them to be rare.
  command: [node, --stack-size=1000000, --min-semi-space-size=32, --require=/opt/support/globals.js, main.js]
  fast: [node, --stack-size=1000000, --min-semi-space-size=32, --snapshot-blob=/opt/prepared/node.blob, --require=/opt/support/globals.js, main.js]
  stack_mb: 1024 # --stack-size is in KiB and must stay below this

defines_function: '(?m)(?:\bfunction\s+|\b(?:var|let|const)\s+|^\s*(?:(?:public|private|static|async)\s+)*(?=\w+\s*(?:\([^()]*\)\s*[:{]|=[^=]))){function}\s*[(<=:]'
reads_input: '\bstdin\b|\bread(?:Text)?File(?:Sync)?\s*\(|\breadSync\s*\(|\bprompt\s*\('
