import collections

print(sum(map(int, input().split())) if isinstance([], collections.abc.Sized) else 0)
