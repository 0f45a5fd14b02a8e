# What the languages on Node share.
comment: //
flush_note: '`console.log` and `process.stdout.write` flush by themselves. Read lines with the `readline` module.'

environment:
  NODE_OPTIONS: --max-old-space-size={heap_mb} --no-warnings
setup: [sh, /opt/support/setup.sh]
speed_files: [fork.c, rehearse.*, serve.js, warm.js]

run:
  # Each collection of young objects scans the whole stack, so deep recursion needs them to be rare.
  command: [node, --stack-size=1000000, --min-semi-space-size=32, --require=/opt/support/globals.js,
    --require=/opt/support/arguments.js, main.js]
  fast: [node, --stack-size=1000000, --min-semi-space-size=32, --snapshot-blob=/opt/prepared/node.blob, --require=/opt/support/globals.js,
    --require=/opt/support/arguments.js, main.js]
  resident: [env, -C, /, LD_PRELOAD=/opt/prepared/fork.so, node, --stack-size=1000000, --min-semi-space-size=32,
    --single-threaded, --disable-sigusr1, --snapshot-blob=/opt/prepared/forking.blob,
    --require=/opt/support/globals.js, --require=/opt/support/serve.js, --require=/opt/support/arguments.js, /box/main.js]
  # A fast path has loaded more of Node's own modules, and its heap starts with their objects.
  cold_if: '\b(?:moduleLoadList|_preload_modules|WeakRef|FinalizationRegistry)\b'
  resident_takes_streams: true
  stack_mb: 1024 # --stack-size is in KiB and must stay below this
allowance: {seconds: 0.5, memory_mb: 256, memory_factor: 1.25} # young objects take up to 100 MB beside the heap
out_of_memory: JavaScript heap out of memory|JavaScript (?:out of memory|OOM)|Array buffer allocation failed

reads_input: '\bstdin\b|\bread(?:Text)?File(?:Sync)?\s*\(|\breadSync\s*\(|\bprompt\s*\('

managers:
  npm:
    install: [node, managers/npm.js]
    folder: /node_modules # an ES module looks nowhere but in the folders above it
    manifests: {package.json: [name]}
    settings:
      prefix: NPM_CONFIG_
      names: [registry, "@*:registry", "//*", "*proxy", cafile, strict-ssl, "fetch-*"]
      files: [~/.npmrc, $NPM_CONFIG_USERCONFIG, $npm_config_userconfig]
      certificates: [NODE_EXTRA_CA_CERTS]
library_sources: [npm]
imports:
  pattern: '(?m)(?:\b(?:require|import)[ \t]*\(\s*|(?:^|;)[ \t]*(?:import|export)\b(?![ \t]+type\b)(?:(?:(?!\b(?:import|export)\s)[\w\s{},*$]){1,2000}?\bfrom)?[ \t]*)["''`]([^"''`\n]+)["''`]'
  item: '^(\w+://[^/]+|(?:@[^/]+/)?[^./][^/]*)'
  # A package may export only paths below its name.
  probe: |
    import("{name}").catch((error) => process.exit(error.code === "ERR_PACKAGE_PATH_NOT_EXPORTED" ? 0 : 1));
