"""The stage that generates the tests that upstream lacks. See docs/generated-tests.md."""
