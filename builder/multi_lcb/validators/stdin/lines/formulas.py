"""Checks for lines that are formulas."""

import re
from collections.abc import Sequence

from multi_lcb.validators.constraints import formulas, properties
from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.rows import within_rows
from multi_lcb.validators.constraints.syntax import Comparison, Expression, parse_comparisons
from multi_lcb.validators.constraints.terms import Term
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.layout.nodes import ROW
from multi_lcb.validators.stdin.lines.ellipses import spelled_out
from multi_lcb.validators.stdin.lines.scope import StdinScope
from multi_lcb.validators.stdin.spelling import with_products

_CHOICES = re.compile(r"[^=]+= ?-?\d+(?:, ?-?\d+)+")
"""`t[i] = 1, 2` is not two equations."""
_BETWEEN_CHAINS = re.compile(r"^[Ii]f |,? then |,? or ")


def read_formula(text: str, scope: StdinScope) -> list[Check]:
    if "..." in text:
        return _read_order(text, scope)
    text = with_products(text, scope.names)
    chains = list(filter(None, _BETWEEN_CHAINS.split(text)))
    comparisons = [comparison for chain in chains for comparison in parse_comparisons(chain)]
    require(bool(comparisons) and not _CHOICES.fullmatch(text))
    if scope.quantifier.pairs:  # only a triangle has no cells but those of two different indices
        shapes = [scope.shapes[name] for name in re.findall(r"(\w+)\[", text) if name in scope.shapes]
        require(all(shape.extents and shape.extents[-1].first == f"{ROW}+1" for shape in shapes))
    # The core takes a string for a numeral by the whole chain, as in `1 <= X <= 10^100`.
    numerals = all(scope.arguments[name].textual for name in scope.shapes.keys() & re.findall(r"\w+", text))
    if len(chains) > 1 or (numerals and "|" not in text and ".length" not in text):
        return formulas.read_formula(text, scope.focused(_sides(comparisons)))
    # One by one, since `1 <= A[i], B[j] <= 9` has lists of two lengths.
    return [
        check
        for each in comparisons
        for check in formulas.read_formula(
            f"{each.left.text} {each.operator} {each.right.text}", scope.focused(_sides([each]))
        )
    ]


def read_existence(text: str, scope: StdinScope) -> Check:
    text = with_products(text, scope.names)
    return formulas.read_existence(text, scope.focused(_sides(parse_comparisons(text))))


def _sides(comparisons: Sequence[Comparison]) -> list[Expression]:
    return [side for comparison in comparisons for side in (comparison.left, comparison.right)]


def _read_order(text: str, scope: StdinScope) -> list[Check]:
    """`0 = A[1] < ... < A[N] <= 9`: an order, and the bounds of its ends, which hold for every item."""
    found = [(sign, *each) for sign in ("<", "<=", ">", ">=") for each in spelled_out(text, sign, scope)]
    require(len(found) == 1)
    [(sign, match, short)] = found

    def in_order(items: Term) -> Check:
        return properties.ordered(items, descending=sign[0] == ">", strictly=len(sign) == 1)

    subject = scope.subject(short)
    checks = [within_rows(subject, lambda row: in_order(row.items())) if match["row"] else in_order(subject)]
    item = f"{short}[j]" if match["row"] else short
    extent = scope.shapes[match["name"]].extents[-1]
    before, after = text[: match.start()].strip(), text[match.end() :].strip()
    if re.search("[^<>!]=$", before):
        checks += read_formula(f"{before} {match['head']}[{extent.first}]", scope)
        before = f"{before[:-1]} {sign[0]}="
    if after.startswith("="):
        checks += read_formula(f"{match['head']}[{extent.last}] {after}", scope)
        after = f"{sign[0]}{after}"
    require(not before or before.rstrip("=")[-1:] == sign[0])
    require(not after or after[0] == sign[0])
    return checks + (read_formula(f"{before} {item} {after}", scope) if before or after else [])
