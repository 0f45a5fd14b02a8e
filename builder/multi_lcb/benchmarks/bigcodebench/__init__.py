"""BigCodeBench, and its rewriting into standard-I/O tasks whose grader is a script."""
