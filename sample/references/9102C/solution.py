import math

rings = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(sum(map(math.dist, rings, rings[1:])))
