"""LiveCodeBench: its files, the conversion of its tasks, its errata and its checkers."""
