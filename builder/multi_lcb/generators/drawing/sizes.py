"""Choose how long the lists and strings are."""

from multi_lcb.generators.drawing.dice import Dice
from multi_lcb.generators.drawing.recipes import Recipe
from multi_lcb.generators.drawing.spreads import Domain, within
from multi_lcb.generators.planning.expressions import Variable
from multi_lcb.generators.planning.plan import InputPlan
from multi_lcb.generators.planning.ranges import DeadEndError, Ranges, narrow

LARGE_BUDGET = 500_000
"""The most values that one argument holds."""
_SMALL_BUDGET = 1500
_NEVER_SLOW = 100


def starting_ranges(plan: InputPlan, recipe: Recipe) -> Ranges:
    least = plan.ranges[plan.budget][0]
    budget = LARGE_BUDGET if recipe.large else min(max(_SMALL_BUDGET, least), LARGE_BUDGET)
    return fixed(plan.ranges, {plan.budget: budget}, plan)


def fixed(ranges: Ranges, values: dict[Variable, int], plan: InputPlan) -> Ranges:
    """The ranges that are left once some variables have their values."""
    changed = {variable: value for variable, value in values.items() if ranges[variable] != (value, value)}
    if any(not ranges[variable][0] <= value <= ranges[variable][1] for variable, value in changed.items()):
        raise DeadEndError
    left = ranges | {variable: (value, value) for variable, value in changed.items()}
    narrow(left, [rule for variable in changed for rule in plan.about[variable]], plan.about)
    return left


def size_pool(
    variable: Variable, domain: Domain, recipe: Recipe, plan: InputPlan, ranges: Ranges, dice: Dice
) -> Domain:
    size = recipe.size
    if recipe.exhaustive:
        return within(domain, 0, size) or domain[:1]
    if not recipe.large:
        least = 0 if variable.levels else size - 1 if recipe.echoes else (size + 1) // 2
        # Now and then a size is far below the first, as a pattern's is below its text's.
        if dice.by_chance(20 if variable is plan.roles.sizes[0] else 4):
            least, size = 0, min(size, 2 + size // 8)
        return within(domain, least, size) or within(domain, 0, size)[-1:] or domain[: 2 if size > 1 else 1]
    if not variable.levels:
        size = min(size, _most(variable, plan, ranges, rivals=[] if recipe.lopsided else plan.roles.sizes))
        if recipe.halved and variable is not plan.roles.sizes[0]:
            size //= 2
    if not variable.levels and recipe.divisor > 1 and domain[-1] > _NEVER_SLOW:
        size = max(min(size, domain[-1]) // recipe.divisor, _NEVER_SLOW)
    longest = within(domain, 0, size)[-1:] or domain[:1]
    return (
        within(domain, 0, longest[0])
        if variable.levels and recipe.pattern in ("random", "tiled")
        else longest
    )


def _most(variable: Variable, plan: InputPlan, ranges: Ranges, rivals: list[Variable]) -> int:
    """The most that it can be while each rival is about as large, or at its own most."""
    low, high = ranges[variable]

    def fits(size: int) -> bool:
        left = ranges | {variable: (size, ranges[variable][1])}
        try:
            narrow(left, plan.about[variable], plan.about)
        except DeadEndError:
            return False
        return all(left[other][1] >= min(size, ranges[other][1]) // 2 for other in rivals)

    if fits(high):
        return int(high)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(middle) else (low, middle - 1)
    return int(low)
