import sys

weights = list(map(int, sys.stdin.read().split()))[1:]
for a, b in zip(weights[::2], weights[1::2], strict=True):
    print("Yes" if a % 2 == b % 2 else "No")
