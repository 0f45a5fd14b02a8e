extends: shared/node
title: JavaScript
aliases: [js, node, nodejs, mjs, cjs]
extensions: [.js, .mjs, .cjs]
fence: javascript
default: true
position: 8
prompt_note: It runs on Node.js 24, with only the built-in modules.
library_note: It runs on Node.js 24.

packages: [nodejs=24]

source: main.js # Node tells CommonJS from an ES module by its syntax
compile:
  command: [node, --stack-size=1000000, --min-semi-space-size=32, /opt/support/check.js]
  fast: [node, --stack-size=1000000, --min-semi-space-size=32, --snapshot-blob=/opt/prepared/node.blob, /opt/support/check.js]
  stack_mb: 1024

defines_function: '(?m)(?:\bfunction\s+|\b(?:var|let|const)\s+|^\s*(?:(?:static|async)\s+)*(?=\w+\s*(?:\([^()]*\)\s*\{|=[^=]))){function}\s*[(=]'
