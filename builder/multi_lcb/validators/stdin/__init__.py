"""The Input section and the constraints of a STDIN statement, read onto the constraint core."""

from multi_lcb.validators.stdin.input_formats import format_fault, parse_by_format
from multi_lcb.validators.stdin.layout.parsing import MalformedError
from multi_lcb.validators.stdin.reader import read_stdin_statement
from multi_lcb.validators.stdin.reading import StdinReading
from multi_lcb.validators.stdin.tex import plain

__all__ = [
    "MalformedError",
    "StdinReading",
    "format_fault",
    "parse_by_format",
    "plain",
    "read_stdin_statement",
]
