class Solution:
    def lightTotal(self, weights: list[int], limit: int) -> int:
        left = sorted(weights)
        while left and left[-1] > limit:
            left.pop()
        return sum(left)
