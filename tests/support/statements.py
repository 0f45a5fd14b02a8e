"""STDIN statements in AtCoder's style, from their parts."""

from multi_lcb.validators.stdin import read_stdin_statement


def as_lines(text):
    """` / ` stands for a line break."""
    return text.replace(" / ", "\n") + "\n"


def atcoder(notation, *constraints, description="Find the answer."):
    lines = "".join(f"- {line}\n" for line in constraints)
    return (
        f"{description}\n\nInput\n\nThe input is given from Standard Input in the following format:\n"
        f"{as_lines(notation)}\nOutput\n\nPrint it.\n\nConstraints\n\n\n{lines}\nSample Input 1\n\n1\n"
    )


def reading_of(notation, sample, *constraints, **parts):
    return read_stdin_statement(atcoder(notation, *constraints, **parts), [as_lines(sample)])
