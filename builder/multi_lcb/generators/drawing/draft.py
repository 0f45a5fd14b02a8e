"""One input in the making: its variables are drawn one after another, each within what is left."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from multi_lcb.generators.drawing import columns, sizes, structures
from multi_lcb.generators.drawing.bounds import Bounds, bounds_at, domain_of
from multi_lcb.generators.drawing.dice import Dice
from multi_lcb.generators.drawing.recipes import Recipe
from multi_lcb.generators.drawing.spreads import Domain, Setting, arranged, pool, within
from multi_lcb.generators.planning.expressions import (
    Choice,
    Rule,
    Variable,
    count_of,
    evaluate,
    row_lengths,
    variables_of,
)
from multi_lcb.generators.planning.plan import Plan
from multi_lcb.generators.planning.ranges import DeadEndError, UnboundedError, is_bounded

_ROUNDS = 40
_OTHER_SPREADS = ("few", "small", "small", "modest", "any size", "quoted", "sample", "ends")
_SUMMARIES: dict[str, Any] = {
    "sum": sum,
    "least": min,
    "most": max,
    "count": operator.countOf,
    "item": operator.getitem,
}


class Draft:
    def __init__(self, plan: Plan, recipe: Recipe, dice: Dice, quoted: Sequence[int]) -> None:
        self._plan, self._recipe, self._dice = plan, recipe, dice
        self._quoted = list(quoted)
        self._ranges = sizes.starting_ranges(plan, recipe)
        self._drawn: dict[Variable, list[int]] = {plan.budget: [self._ranges[plan.budget][0]]}

    def arguments(self) -> list[Any]:
        """Raises DeadEndError. What it returns has yet to pass the checks."""
        for group in self._plan.demands.same_digits:
            self._keep_to_one_length(group)
        for variable in self._plan.order:
            if variable not in self._drawn:
                self._draw(variable)
            self._settle(variable)
        return self._plan.layout.assemble(self._drawn)

    def _draw(self, variable: Variable) -> None:
        traits, count = self._plan.traits[variable], count_of(variable, self._drawn)
        shape, dice = self._recipe.graph, self._dice
        if traits.graph:
            self._drawn |= structures.edge_columns(traits.graph, count, shape, self._plan, self._ranges, dice)
        elif not count:
            self._drawn[variable] = []
        elif "tree" in traits.kinds:
            self._drawn[variable] = structures.parent_column(count, shape, dice)
        elif traits.source:
            source, in_order = self._drawn[traits.source], "subsequence" in traits.kinds
            self._drawn[variable] = structures.copied_column(source, count, dice, in_order=in_order)
        elif traits.merged:
            self._draw_merged(traits.merged)
        else:
            self._draw_column(variable, count)
            self._mend(variable, count)

    def _draw_column(self, variable: Variable, count: int) -> None:
        traits, dice = self._plan.traits[variable], self._dice
        domain, bounds = self._open_to(variable, range(count))
        lengths = row_lengths(variable, self._drawn) if traits.per_row else [count]
        if variable in self._plan.sizes:
            options = sizes.size_pool(variable, domain, self._recipe, self._plan, self._ranges, dice)
            values = arranged("random", options, count, dice)
        else:
            style = (*self._style(variable), self._setting(variable))
            values = list(
                chain.from_iterable(columns.filled(each, traits, domain, *style) for each in lengths)
            )
        if bounds:
            values = self._moved_within(values, domain, bounds)
        for total in self._plan.summaries:
            if total.summary and (total.summary.operator, *total.summary.operands) == ("sum", variable):
                values = columns.with_sum(values, domain, *self._ranges[total], dice)
        self._drawn[variable] = columns.finished(values, lengths, traits, domain, dice)
        if "no leading zeros" in traits.kinds:
            columns.without_leading_zeros(values, row_lengths(variable, self._drawn), domain, dice)
        if variable in self._plan.demands.unique_rows:
            columns.with_unique_rows(values, row_lengths(variable, self._drawn), domain, dice)

    def _draw_merged(self, merged: tuple[Variable, ...]) -> None:
        counts = [count_of(variable, self._drawn) for variable in merged]
        ends = [end for variable in merged for end in self._ranges[variable]]
        if not is_bounded(min(ends), max(ends)):
            raise UnboundedError(merged[0])
        domain = domain_of(merged[0], min(ends), max(ends), self._plan, self._ranges)
        traits, style = self._plan.traits[merged[0]], (*self._style(merged[0]), self._setting(merged[0]))
        values = columns.filled(sum(counts), traits, domain, *style)
        values = columns.finished(values, [len(values)], traits, domain, self._dice)
        self._drawn |= structures.dealt(values, merged, counts, self._plan)

    def _mend(self, variable: Variable, count: int) -> None:
        """Draw the rows that break a rule again, from ever more values, until none does."""
        plan = self._plan
        rules = self._rules_on(variable)
        keys = [
            key for key in plan.demands.keys if variable in key and all(each in self._drawn for each in key)
        ]
        if plan.traits[variable].structured or not (rules or keys):
            return
        involved = dict.fromkeys([*chain(*keys, *(rule.variables for rule in rules)), variable])
        loose = [each for each in involved if each is variable or self._can_be_redrawn(each, variable)]
        rules = list(dict.fromkeys(rule for each in loose for rule in self._rules_on(each)))
        taken: list[set[tuple[int, ...]]] = [set() for _ in keys]
        rows: Sequence[int] = range(count)
        for attempt in range(1 if self._recipe.exhaustive else _ROUNDS):
            for each in loose if attempt else ():
                self._draw_again(each, rows, attempt)
            rows = self._faulty(rows, rules, keys, taken)
            if not rows:
                return
            if attempt > 3 and len(rows) > max(count // 2, 1000):
                break
        raise DeadEndError

    def _faulty(
        self,
        rows: Sequence[int],
        rules: Sequence[Rule | Choice],
        keys: Sequence[tuple[Variable, ...]],
        taken: Sequence[set[tuple[int, ...]]],
    ) -> list[int]:
        holds = [True] * len(rows)
        for rule in rules:
            holds = list(map(operator.and_, holds, rule.outcomes(self._drawn, rows)))
        for key, seen in zip(keys, taken, strict=True):
            for place, row in enumerate(
                zip(*(evaluate(each, self._drawn, rows) for each in key), strict=True)
            ):
                if row in seen:
                    holds[place] = False
                elif holds[place]:
                    seen.add(row)
        return [row for row, held in zip(rows, holds, strict=True) if not held]

    def _draw_again(self, variable: Variable, rows: Sequence[int], attempt: int) -> None:
        domain, bounds = self._open_to(variable, rows)
        setting = replace(self._setting(variable), size=(self._recipe.size + 1) << attempt // 2)
        spread = "small" if self._recipe.spread in ("lowest", "two", "few", "small") else "whole"
        options = pool("small" if variable in self._plan.sizes else spread, domain, setting)
        values = arranged("random", options, len(rows), self._dice)
        for row, value in zip(
            rows, self._moved_within(values, domain, bounds) if bounds else values, strict=True
        ):
            self._drawn[variable][row] = value

    def _can_be_redrawn(self, other: Variable, variable: Variable) -> bool:
        aligned = len(other.levels) == len(variable.levels) > 0
        summed = any(other in variables_of(total.summary) for total in self._plan.summaries if total.summary)
        alone = not self._plan.traits[other].structured and "distinct" not in self._plan.traits[other].kinds
        return aligned and alone and not summed and other not in self._plan.sizes

    def _rules_on(self, variable: Variable) -> list[Rule | Choice]:
        """The rules that its values decide, now that their other variables are drawn."""
        every: list[Rule | Choice] = [*self._plan.about[variable], *self._plan.choices]
        return [
            rule
            for rule in every
            if variable in rule.variables
            and all(
                each is variable or (each in self._drawn and (variable.levels or not each.levels))
                for each in rule.variables
            )
            and not (isinstance(rule, Rule) and rule.is_said_by_range(variable))
        ]

    def _open_to(self, variable: Variable, rows: Sequence[int]) -> tuple[Domain, Bounds | None]:
        low, high = self._ranges[variable]
        rules = [rule for rule in self._rules_on(variable) if isinstance(rule, Choice) or rule.symbol != "!="]
        bounds = bounds_at(variable, rows, rules, self._drawn, self._dice) if rules else None
        if bounds:
            low, high = max(low, min(bounds[0])), min(high, max(bounds[1]))
        if "permutation" in self._plan.traits[variable].kinds:
            low, high = max(low, 0), min(high, len(rows))
        if not is_bounded(low, high):
            raise UnboundedError(variable)
        return domain_of(variable, low, high, self._plan, self._ranges), bounds

    def _moved_within(self, values: list[int], domain: Domain, bounds: Bounds) -> list[int]:
        """A value outside its bounds goes inside, no further than the values are apart."""
        reach = max(values) - min(values) + 2
        for place, (value, low, high) in enumerate(zip(values, *bounds, strict=True)):
            if not low <= value <= high and (options := within(domain, low, high)):
                values[place] = self._dice.one_of(options[:reach] if value < low else options[-reach:])
        return values

    def _style(self, variable: Variable) -> tuple[str, str]:
        """The spread and the pattern."""
        recipe, dice = self._recipe, self._dice
        if variable in self._plan.witnesses:
            return "whole", "random"
        if recipe.large and variable in self._plan.limits:
            return "highest", "random"
        if recipe.wide and variable in self._plan.sides:
            return self._plan.sides[variable], "random"
        if recipe.varied and dice.by_chance(6 if variable.levels else 2):
            return dice.one_of(_OTHER_SPREADS), "random"
        if not variable.levels:
            return recipe.numbers or recipe.spread, "random"
        # A list of queries that are all of one type never asks anything, or never changes anything.
        if variable in self._plan.switches and not recipe.exhaustive:
            return "whole", "random"
        return recipe.spread, recipe.pattern

    def _setting(self, variable: Variable) -> Setting:
        size = count_of(variable, self._drawn) if self._recipe.large else self._recipe.size
        return Setting(self._dice, size, self._plan.seen.get(variable, ()), self._quoted, variable.textual)

    def _settle(self, variable: Variable) -> None:
        """Narrow the others' ranges by its value, and by the sums and counts that it completes."""
        known = {} if variable.levels else {variable: self._drawn[variable][0]}
        self._quoted += known.values()
        for total in self._plan.summaries:
            needed = list(variables_of(total.summary)) if total.summary else []
            if total.summary and variable in needed and all(each in self._drawn for each in needed):
                expression, *wanted = total.summary.operands
                column = evaluate(
                    expression, self._drawn, range(max(len(self._drawn[each]) for each in needed))
                )
                known[total] = _SUMMARIES[total.summary.operator](column, *wanted)
                self._drawn[total] = [known[total]]
        self._ranges = sizes.fixed(self._ranges, known, self._plan)

    def _keep_to_one_length(self, group: list[Variable]) -> None:
        largest = min(min(self._ranges[each][1] for each in group), self._plan.magnitude)
        digits = self._dice.between(1, len(str(largest)))
        for each in group:
            low, high = self._ranges[each]
            self._ranges[each] = max(low, 10 ** (digits - 1)), min(high, 10**digits - 1)
