"""What the properties ask of each variable, beyond its range."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce

from multi_lcb.generators.planning.expressions import MIRRORED, Expression, Formula, Rule, Variable
from multi_lcb.generators.planning.layout import Node
from multi_lcb.generators.planning.translation import OpaqueError, Translation
from multi_lcb.validators.constraints.properties import Property
from multi_lcb.validators.constraints.terms import Term
from multi_lcb.validators.constraints.values import Check

_POWERS_OF_TWO = frozenset(1 << exponent for exponent in range(62))


@dataclass
class Graph:
    starts: Variable
    ends: Variable
    kinds: set[str] = field(default_factory=set)
    """Some of `tree`, `connected`, `reachable` and `simple`."""


@dataclass
class Traits:
    allowed: frozenset[int] | None = None
    kinds: set[str] = field(default_factory=set)
    """The kinds of property that are about this variable alone, and `unlike neighbours`."""
    per_row: bool = False
    occurs: list[tuple[int, int, bool]] = field(default_factory=list)
    """A value, how often it occurs, and whether that is exact."""
    each_occurs: int = 0
    """How often every value of its range occurs, at least."""
    source: Variable | None = None
    """What it is a rearrangement or a subsequence of."""
    graph: Graph | None = None
    merged: tuple[Variable, ...] = ()
    """Columns that are distinct or ordered when taken as one, row by row. It is one of them."""

    def allow(self, members: frozenset[int]) -> None:
        self.allowed = members if self.allowed is None else self.allowed & members

    @property
    def structured(self) -> bool:
        """One value cannot be drawn again without the others."""
        whole = self.kinds & {"ascending", "descending", "permutation", "tree", "each occurs", "symmetric"}
        return bool(whole or self.per_row or self.occurs or self.source or self.graph or self.merged)


class Demands:
    """Every variable's traits, and the rules on sizes that follow from them."""

    def __init__(self, translation: Translation, checks: Sequence[Check]) -> None:
        self.traits: defaultdict[Variable, Traits] = defaultdict(Traits)
        self.keys: list[tuple[Variable, ...]] = []
        """Columns in which no two rows are the same."""
        self.unique_rows: list[Variable] = []
        """Columns that are cut into rows or strings, of which no two are the same."""
        self.same_digits: list[list[Variable]] = []
        self.rules: list[Rule] = []
        self._translation = translation
        for check in checks:
            if isinstance(check, Property):
                with suppress(OpaqueError):
                    self._add(check)
        for rule in translation.rules:
            if looks_ahead(rule.left) or looks_ahead(rule.right):
                self._add_neighbours(rule)
            else:
                self.rules.append(rule)

    def _add(self, demand: Property) -> None:
        if demand.kind in ("rearrangement", "subsequence"):
            self._add_copy(demand)
        elif demand.kind in ("tree", "connected", "simple", "reachable") and len(demand.subjects) > 1:
            self._add_graph(demand)
        elif demand.kind == "distinct" and not demand.per_row:
            self._add_distinct(demand)
        elif demand.kind == "distinct across":
            self._merge([self._one(subject) for subject in demand.subjects], {"distinct"})
        elif demand.kind == "same digits":
            self.same_digits.append([leaf for subject in demand.subjects for leaf in self._leaves(subject)])
        else:
            self._add_alone(demand)

    def _add_alone(self, demand: Property) -> None:
        members = frozenset(map(self._translation.layout.number, sorted(demand.members)))
        leaves = self._leaves(demand.subjects[0])
        for leaf in leaves:
            traits = self.traits[leaf]
            if demand.kind in ("alphabet", "among", "power of two"):
                traits.allow(members or _POWERS_OF_TWO)
            elif demand.kind == "prime" or (len(leaves) == 1 and leaf.levels):
                traits.kinds.add(demand.kind)
                traits.per_row |= demand.per_row
                if demand.kind == "occurs":
                    traits.occurs.append((min(members), demand.times, demand.strictly))
                elif demand.kind == "each occurs":
                    traits.each_occurs = demand.times
                    self._add_room_for_all(leaf, demand)
                elif demand.strictly:
                    traits.kinds.add("distinct")

    def _add_room_for_all(self, column: Variable, demand: Property) -> None:
        last = self._translation.expression(demand.subjects[1])
        values = Formula("-", (last, min(demand.members) - 1))
        self.rules.append(Rule(product_of([values, demand.times]), "<=", column.levels[0]))

    def _add_distinct(self, demand: Property) -> None:
        nodes = [node for subject in demand.subjects for node in self._nodes(subject)]
        key = tuple(leaf for subject in demand.subjects for leaf in self._leaves(subject))
        if any(node.items and not node.is_record for node in nodes):
            self.unique_rows += key if len(key) == 1 else ()
        elif not all(leaf.levels for leaf in key):
            self.rules += [Rule(one, "!=", other) for place, one in enumerate(key) for other in key[:place]]
        elif demand.times > 1:
            self.traits[key[0]].kinds.add("at most twice")
        elif len(nodes) > len(demand.subjects):
            self._merge(key, {"distinct"})
        else:
            self.keys.append(key)
            if len(key) == 1:
                self.traits[key[0]].kinds.add("distinct")

    def _add_copy(self, demand: Property) -> None:
        copy, source = (self._one(subject) for subject in demand.subjects)
        if not copy.levels or not source.levels:
            raise OpaqueError
        self.traits[copy].source = source
        self.traits[copy].kinds.add(demand.kind)
        self.rules.append(
            Rule(copy.levels[0], "==" if demand.kind == "rearrangement" else "<=", source.levels[0])
        )

    def _add_graph(self, demand: Property) -> None:
        starts, ends = map(self._one, demand.subjects[:2])
        graph = self.traits[starts].graph or Graph(starts, ends)
        graph.kinds.add(demand.kind)
        self.traits[starts].graph = self.traits[ends].graph = graph
        if len(demand.subjects) > 2:
            nodes, edges = self._translation.expression(demand.subjects[2]), starts.levels[0]
            fewer = Formula("-", (nodes, 1))
            if demand.kind != "simple":
                self.rules.append(Rule(edges, ">=", fewer))
            else:
                self.rules.append(Rule(Formula("*", (2, edges)), "<=", Formula("*", (nodes, fewer))))

    def _add_neighbours(self, rule: Rule) -> None:
        """`a[i] < a[i + 1]`, `a[i] != a[i + 1]` or `end[i] < start[i + 1]`."""
        this, symbol, following = rule.left, rule.symbol, rule.right
        if looks_ahead(this):
            this, symbol, following = following, MIRRORED[symbol], this
        if (
            not isinstance(this, Variable)
            or not isinstance(following, Formula)
            or following.operator != "next"
        ):
            return
        [other] = following.operands
        kinds = {"ascending" if "<" in symbol else "descending", *(["distinct"] if "=" not in symbol else [])}
        if symbol == "!=" and other is this:
            self.traits[this].kinds.add("unlike neighbours")
        elif symbol not in ("==", "!=") and other is this:
            self.traits[this].kinds |= kinds
        elif symbol not in ("==", "!=") and isinstance(other, Variable):
            self._merge([other, this], kinds | {"distinct"})

    def _merge(self, columns: Sequence[Variable], kinds: set[str]) -> None:
        for column in columns:
            self.traits[column].merged = tuple(columns)
            self.traits[column].kinds |= kinds

    def _nodes(self, subject: Term) -> list[Node]:
        if subject.place is None or subject.place.length:
            raise OpaqueError
        layout = self._translation.layout
        # Only a record's field has a variable to itself, as `s[0]` has not.
        for depth, step in enumerate(subject.place.steps):
            above = layout.nodes_at(replace(subject.place, steps=subject.place.steps[:depth]))
            if isinstance(step, int) and not all(node.is_record for node in above):
                raise OpaqueError
        return layout.nodes_at(subject.place)

    def _leaves(self, subject: Term) -> list[Variable]:
        return [each for node in self._nodes(subject) for each in node.variables() if not each.is_length]

    def _one(self, subject: Term) -> Variable:
        leaves = self._leaves(subject)
        if len(leaves) != 1:
            raise OpaqueError
        return leaves[0]


def looks_ahead(expression: Expression) -> bool:
    if not isinstance(expression, Formula):
        return False
    return expression.operator == "next" or any(map(looks_ahead, expression.operands))


def product_of(factors: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: Formula("*", (left, right)), factors)
