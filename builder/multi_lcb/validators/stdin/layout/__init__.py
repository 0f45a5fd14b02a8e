"""Where each value stands in a test's input: read from the Input section, then used to parse and write."""
