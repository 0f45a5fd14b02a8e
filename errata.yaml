# Your corrections, laid over the package's own. docs/reference/errata.md has the keys.
tasks: []
