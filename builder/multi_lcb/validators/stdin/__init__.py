"""The Input section and the constraints of a STDIN statement, read onto the constraint core."""

from multi_lcb.validators.stdin.layout.parsing import MalformedError
from multi_lcb.validators.stdin.reader import format_fault, read_stdin_statement
from multi_lcb.validators.stdin.reading import StdinReading

__all__ = ["MalformedError", "StdinReading", "format_fault", "read_stdin_statement"]
