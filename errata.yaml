# Your corrections, laid over the package's own. docs/checkers.md has the keys.
tasks: []
