"""Draw one input from a plan, by a recipe."""
