"""The stage that gathers the evidence for each task in each language."""
