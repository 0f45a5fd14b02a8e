def depth(n):
    return depth(n - 1) + 1 if n else 0


print(sum(map(int, input().split())) + depth(10**6) - 10**6)
