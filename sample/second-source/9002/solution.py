from fractions import Fraction


class Solution:
    def scaledMean(self, readings: list[float], scale: float) -> float:
        return float(sum(map(Fraction, readings)) * Fraction(scale) / len(readings))
