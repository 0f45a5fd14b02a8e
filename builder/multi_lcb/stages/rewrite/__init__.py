"""BigCodeBench's own stages: `check` and `rewrite`. For another benchmark they do nothing."""
