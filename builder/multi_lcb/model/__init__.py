"""The records that datasets and runs are made of. Nothing here reads a file or runs a program."""
