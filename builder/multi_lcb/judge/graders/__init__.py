"""The ways of testing a compiled program: stored tests with a checker, or a script."""
