"""The stage that finds upstream's files."""
