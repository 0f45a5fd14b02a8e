# Turns main.ts into main.js. Types are removed, not checked, so missing declarations never fail a program.
transpile() {
  # Fields are assigned after parameter properties, so `data = new Array(this.size)` works.
  esbuild main.ts --outfile=main.js --platform=node --target=node24 --log-level=error --color=false \
    --tsconfig-raw='{"compilerOptions": {"useDefineForClassFields": false}}' \
    --define:import.meta.main=true --define:import.meta.url='"file:///box/main.js"' "$@"
}

# CommonJS starts faster and may mix `import` with `require`. Only top-level await needs an ES module.
transpile --format=cjs 2>/dev/null && exit
transpile --format=esm && echo '{"type": "module"}' > package.json
