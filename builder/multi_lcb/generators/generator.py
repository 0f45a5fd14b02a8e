"""A task's inputs, in order: drawn by recipe, enumerated or mutated, and each held to every check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from multi_lcb.generators.drawing import recipes
from multi_lcb.generators.drawing.dice import Dice, Odometer, TooManyError
from multi_lcb.generators.drawing.draft import draft
from multi_lcb.generators.drawing.recipes import Recipe
from multi_lcb.generators.mutation import mutated
from multi_lcb.generators.planning.plan import make_plan
from multi_lcb.generators.planning.ranges import DeadEndError, UnboundedError, is_bounded
from multi_lcb.model.signature import Field
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.constraints.vetting import surely_hold

SMALL_INPUTS = 100

_RECIPES_TRIED = 240
_ATTEMPTS = 6
_PROBES = 20
_FEW_ENOUGH_FOR_ALL = 120
_SMALLEST_KEPT = 16
_DRAWN_PER_MUTANT = 6
_LARGEST_MUTATED = 5000
_OTHER_SHAPES = 25
_TRIAL_DIVISOR = 30
_FALLBACK_SIZES = (recipes.LARGEST, 20_000, 1000)


class NoInputsError(Exception):
    """Says why no input is known to be valid."""


@dataclass(frozen=True)
class Made:
    kind: str
    large: bool
    arguments: list[Any]


class Generator:
    def __init__(
        self,
        fields: Sequence[Field],
        checks: Sequence[Check],
        examples: Sequence[Sequence[Any]],
        seed: str,
        quoted: Sequence[int] = (),
    ) -> None:
        """`quoted` holds the numbers and the characters' codes that the statement names."""
        self._examples, self._seed, self._quoted = examples, seed, quoted
        for field in fields:
            if field.scalar not in ("int", "str"):
                raise NoInputsError(f"no values are made for {field.name}, of the type {field.annotation}")
        try:
            self._plan = make_plan(fields, checks, examples)
            if self._plan.unbounded:
                raise UnboundedError(self._plan.unbounded[0])
            # A bound may hang on a condition, so only drawing shows that one is missing.
            dice = Dice("probe")
            probes = (self._attempt(each, dice) for each in islice(recipes.small_recipes(dice), _PROBES))
            all_bounded = all(is_bounded(*self._plan.ranges[each]) for each in self._plan.order)
            found = any(probes if all_bounded else list(probes))
        except DeadEndError:
            raise NoInputsError("no input meets the constraints under every reading of them") from None
        except UnboundedError as error:
            raise NoInputsError(str(error)) from None
        if not found and not any(self._mutant(dice) for _ in range(_PROBES)):
            raise NoInputsError("no input that meets the constraints was found")

    def small(self) -> Iterator[Made]:
        """Different from each other and from the examples."""
        seen = {repr(list(example)) for example in self._examples}
        most = len(seen) + SMALL_INPUTS
        everything = self._enumerated(recipes.EVERYTHING, _FEW_ENOUGH_FOR_ALL)
        for made in everything or self._mixed():
            if made and (key := repr(made.arguments)) not in seen:
                seen.add(key)
                yield made
                if len(seen) >= most and not everything:
                    return

    def large(self) -> Iterator[Made]:
        """Where a shape cannot be had, a random input stands in for it, once for each size."""
        sizes = list(_FALLBACK_SIZES)
        for recipe in recipes.LARGE:
            dice = self._dice_for(recipe)
            made = self._safely(recipe, dice)
            while sizes and not made:
                plain = Recipe("random", sizes.pop(0), "whole", numbers="middle", is_largest=True)
                made = self._safely(plain, dice)
            if made:
                yield made

    def shapes(self) -> list[Recipe]:
        """List the recipes among which slow inputs are sought: the usual large ones, and then others."""
        dice = Dice(f"{self._seed} shapes")
        others = [recipes.other_large_recipe(dice) for _ in range(_OTHER_SHAPES)]
        return [recipe for recipe in (*recipes.LARGE, *others) if recipe.is_largest]

    def in_shape(self, recipe: Recipe, *, reduced: bool) -> Made | None:
        """Make the input of one shape, at the largest sizes or at a small share of them."""
        dice = self._dice_for(recipe)
        return self._safely(replace(recipe, divisor=_TRIAL_DIVISOR) if reduced else recipe, dice)

    def _dice_for(self, recipe: Recipe) -> Dice:
        return Dice(f"{self._seed} {recipes.LARGE.index(recipe) if recipe in recipes.LARGE else recipe}")

    def _mixed(self) -> Iterator[Made | None]:
        dice = Dice(self._seed)
        smallest: list[Made] = []
        for recipe in recipes.SMALLEST:
            smallest = self._enumerated(recipe, 2 * _SMALLEST_KEPT) or smallest
        smallest = dice.shuffled(smallest)[:_SMALLEST_KEPT]
        for turn, recipe in enumerate(islice(recipes.small_recipes(dice), _RECIPES_TRIED), 1):
            made = next(filter(None, (self._safely(recipe, dice) for _ in range(_ATTEMPTS))), None)
            yield made
            if turn % _DRAWN_PER_MUTANT == 0 or not made:
                yield next(filter(None, (self._mutant(dice) for _ in range(_ATTEMPTS))), None)
            if turn % 4 == 0 and smallest:
                yield smallest.pop()

    def _enumerated(self, recipe: Recipe, most: int) -> list[Made]:
        """Every input of the recipe, or none if there are too many."""
        odometer, found = Odometer(most), []
        try:
            for _ in range(4 * most):
                found.append(self._safely(recipe, odometer))
                if not odometer.advance():
                    return list(filter(None, found))
        except TooManyError:
            pass
        return []

    def _safely(self, recipe: Recipe, dice: Dice) -> Made | None:
        try:
            return self._attempt(recipe, dice)
        except UnboundedError:
            return None

    def _attempt(self, recipe: Recipe, dice: Dice) -> Made | None:
        try:
            arguments = draft(self._plan, recipe, dice, self._quoted)
        except (DeadEndError, ArithmeticError, LookupError, ValueError):
            return None  # a rule divided by zero, or met columns of different lengths
        return (
            Made(recipe.kind, recipe.large, arguments) if surely_hold(self._plan.checks, arguments) else None
        )

    def _mutant(self, dice: Dice) -> Made | None:
        example = dice.one_of(self._examples) if self._examples else ()
        if not example or len(repr(example)) > _LARGEST_MUTATED:
            return None
        arguments = mutated(example, dice)
        if not _within(arguments, self._plan.magnitude) or not surely_hold(self._plan.checks, arguments):
            return None
        return Made("mutation", False, arguments)


def _within(value: Any, magnitude: int) -> bool:
    if isinstance(value, list):
        return all(_within(item, magnitude) for item in value)
    return not isinstance(value, int) or abs(value) <= magnitude
