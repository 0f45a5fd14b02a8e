"""LiveCodeBench-Pro: contest packages, each with its own limits and checker program."""
