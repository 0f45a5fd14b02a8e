# Your corrections, laid over the package's own. docs/reference/checkers.md has the keys.
tasks: []
