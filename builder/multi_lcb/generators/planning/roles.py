"""What the rules suggest that each variable is for, and so in which order they are drawn."""

from collections.abc import Mapping, Sequence

from multi_lcb.generators.planning.expressions import Choice, Rule, Variable, variables_of
from multi_lcb.generators.planning.traits import Traits


class Roles:
    def __init__(
        self, variables: Sequence[Variable], rules: Sequence[Rule], choices: Sequence[Choice]
    ) -> None:
        self._rules = rules
        lengths = [variable for variable in variables if variable.is_length]
        equations = [rule for rule in rules if rule.symbol == "==" and set(lengths) & set(rule.variables)]
        tied = [
            each for rule in equations for each in rule.variables if not each.is_length and not each.summary
        ]
        self.sizes = list(dict.fromkeys((*tied, *lengths)))
        """The lengths, after the numbers that an equation ties to one."""
        orderings = _orderings(rules)
        self.limits = {high for low, high in orderings if low.levels and not high.levels}
        """Numbers that a column stays below, as vertices stay below their count."""
        self.sides = {
            side: spread
            for pair in orderings
            if all(side.levels for side in pair)
            for side, spread in zip(pair, ("bottom", "top"), strict=True)
        }
        """The spreads that keep columns such as `l` and `r` far apart."""
        indices = {
            low for low, high in orderings if high in self.sizes and high not in _sizes_of(low, equations)
        }
        self.positions = indices | {low for low, high in orderings if high in indices}
        """What points into another list."""
        self.switches = _switches(rules, choices)
        """Columns that tell kinds of row apart."""
        every: list[Rule | Choice] = [*rules, *choices]
        self._beside_columns = {
            variable
            for rule in every
            if any(each.levels for each in rule.variables)
            for variable in rule.variables
        }

    def order(self, variables: Sequence[Variable], traits: Mapping[Variable, Traits]) -> list[Variable]:
        """Sizes, the numbers that columns depend on, columns, and last the other numbers."""

        def rank(variable: Variable) -> tuple[int, int, bool]:
            size = self.sizes.index(variable) if variable in self.sizes else len(self.sizes)
            early = variable in self.sizes or variable in self._beside_columns
            return 1 if variable.levels else 0 if early else 2, size, not traits[variable].structured

        pending, order = sorted(variables, key=rank), list[Variable]()
        while pending:
            possible = [each for each in pending if set(_needs(each, traits[each])).issubset(order)]
            ready = [each for each in possible if set(self._prefers(each)).issubset(order)]
            order.append((ready or possible)[0])
            pending.remove(order[-1])
        return order

    def _prefers(self, variable: Variable) -> list[Variable]:
        """What is compared with a column's sum or count is easier to draw after the column."""
        others = [other for rule in self._rules if variable in rule.variables for other in rule.variables]
        columns = [column for other in others if other.summary for column in variables_of(other.summary)]
        return [column for column in columns if column is not variable]


def _needs(variable: Variable, traits: Traits) -> list[Variable]:
    together = (traits.graph.starts, traits.graph.ends) if traits.graph else traits.merged
    source = [traits.source] if traits.source else []
    return [*source, *(length for each in (variable, *together) for length in each.levels)]


def _sizes_of(column: Variable, equations: Sequence[Rule]) -> set[Variable]:
    """Its own lengths, and the numbers that give them."""
    own = set(column.levels)
    return own.union(*(rule.variables for rule in equations if own.intersection(rule.variables)))


def _orderings(rules: Sequence[Rule]) -> list[tuple[Variable, Variable]]:
    """Pairs of which the first is at most about the second."""
    return [
        (variable, other)
        for rule in rules
        if len(rule.variables) == 2
        for variable, other in (rule.variables, rule.variables[::-1])
        if variable in rule.solved and rule.solved[variable][0] in ("<", "<=")
    ]


def _switches(rules: Sequence[Rule], choices: Sequence[Choice]) -> set[Variable]:
    summaries = [variable.summary for rule in rules for variable in rule.variables if variable.summary]
    guards = [choice.alternatives[0][0] for choice in choices if choice.alternatives[0]]
    return {
        *(
            variable
            for formula in summaries
            if formula.operator == "count"
            for variable in variables_of(formula)
        ),
        *(guard.left for guard in guards if guard.symbol == "!=" and isinstance(guard.left, Variable)),
    }
