"""Spell a formula as the constraint core parses it, given the names of a task's fields."""

import re
from collections.abc import Collection

FUNCTIONS = frozenset(("min", "max", "floor", "ceil", "sqrt", "sum", "len", "count", "binomial", "abs"))

_WORDS = frozenset(("and", "or", "if", "If", "then", "length"))
_TOKEN = re.compile(r"'[^']'|\d+(?:\.\d+)?|[A-Za-z]\w*|[<>=!]=|\s+|.")


def with_names(text: str, names: Collection[str]) -> str:
    """`H[A]` is no item of a list where the input has a value `H_A`. And `T'` is `T_prime`."""

    def rename(match: re.Match[str]) -> str:
        name = f"{match[1]}_{match[2] or 'prime'}"
        return name if name in names else match[0]

    return re.sub(r"([A-Za-z]+)(?:\[(\w+)\]|')", rename, text)


def with_products(formula: str, names: Collection[str]) -> str:
    """`2N(N-1)` becomes `2*N*(N-1)`, and `HW` becomes `H*W` where those are names."""
    written: list[str] = []
    after_operand = False
    for token in _TOKEN.findall(re.sub(r"\b(min|max) ?\{([^{}]*)\}", r"\1(\2)", formula)):
        if token.isspace():
            written.append(token)
            continue
        is_word = token in _WORDS
        is_name = token[0].isalpha() and not is_word
        if after_operand and (is_name or token == "("):
            written.append("*")
        is_product = is_name and token not in names and token not in FUNCTIONS and set(token) <= set(names)
        written.append("*".join(token) if is_product else token)
        after_operand = token in (")", "]") or token[0].isdigit() or (is_name and token not in FUNCTIONS)
    return "".join(written)
