"""Checkers of tasks in number theory."""

import re
from functools import cache
from math import isqrt, prod

import numpy as np
from numpy.typing import NDArray

from multi_lcb.judge.checkers.reader import Reader

_PRODUCT = re.compile(rb"[1-9]+(?:\*[1-9]+)*")
_LARGEST_ORDER = 10**9


def digit_other_than_sum(given: Reader, answer: Reader) -> None:
    total = sum(given.integers(2))
    answer.require(answer.integer(0, 9) != total, "it is the sum")


def palindromic_product(given: Reader, answer: Reader) -> None:
    number = given.integer(1, 10**12)
    if answer.declines(b"-1", lambda: _has_palindromic_product(number)):
        return
    formula = answer.word()
    well_formed = len(formula) <= 1000 and _PRODUCT.fullmatch(formula) is not None
    answer.require(well_formed, "it is not a formula as described")
    answer.require(formula == formula[::-1], "it is not a palindrome")
    answer.require(prod(map(int, formula.split(b"*"))) == number, "its value is not N")


def difference_of_cubes(given: Reader, answer: Reader) -> None:
    number = given.integer(1, 10**18)

    def solvable() -> bool:
        # With gap = x - y, N = gap^3 + 3 gap y (y + gap).
        for gap in _divisors_up_to(number, round(number ** (1 / 3))):
            y = (isqrt(max(0, (4 * (number // gap) - gap * gap) // 3)) - gap) // 2
            if y > 0 and (y + gap) ** 3 - y**3 == number:
                return True
        return False

    if not answer.declines(b"-1", solvable):
        x, y = answer.integers(2, 1)
        answer.require(x**3 - y**3 == number, "x^3 - y^3 is not N")


def multiplicative_orders(given: Reader, answer: Reader) -> None:
    orders = given.integers(given.integer(1), 1, _LARGEST_ORDER)
    for order, (base, modulus) in zip(orders, answer.pairs(len(orders), 1, 10**18), strict=True):
        one = 1 % modulus
        answer.require(pow(base, order, modulus) == one, "M does not divide A^N - 1")
        least = all(pow(base, order // prime, modulus) != one for prime in _prime_factors(order))
        answer.require(least, "M divides A^n - 1 for an n below N")


def _has_palindromic_product(number: int) -> bool:
    # Of a factor and its mirror image, one is at most the square root.
    factors = (str(divisor) for divisor in _divisors_up_to(number, isqrt(number))[1:])
    mirrored = {int(factor) * int(factor[::-1]) for factor in factors if "0" not in factor}

    @cache
    def possible(rest: int) -> bool:
        digits = str(rest)
        if "0" not in digits and digits == digits[::-1]:
            return True
        return any(possible(rest // pair) for pair in mirrored if rest % pair == 0)

    return possible(number)


def _divisors_up_to(number: int, limit: int) -> list[int]:
    candidates = np.arange(1, limit + 1, dtype=np.int64)
    return list(map(int, candidates[number % candidates == 0]))


def _prime_factors(number: int) -> list[int]:
    primes = _small_primes()
    factors = list(map(int, primes[number % primes == 0]))
    for prime in factors:
        while number % prime == 0:
            number //= prime
    return [*factors, number] if number > 1 else factors


@cache
def _small_primes() -> NDArray[np.intp]:
    is_prime = np.arange(isqrt(_LARGEST_ORDER) + 1) > 1
    for number in range(2, isqrt(len(is_prime)) + 1):
        is_prime[number * number :: number] = False
    return np.flatnonzero(is_prime)
