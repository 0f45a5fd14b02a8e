"""The files of completions and results that other tools write and read."""
