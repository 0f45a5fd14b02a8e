from itertools import pairwise

for _ in range(int(input())):
    input()
    heights = list(map(int, input().split()))
    longest = rise = 1
    for before, now in pairwise(heights):
        rise = rise + 1 if now > before else 1
        longest = max(longest, rise)
    print(longest)
