import collections
import typing

numbers: typing.Any = list(map(int, input().split()))
print(sum(numbers) if isinstance(numbers, collections.abc.Sized) else 0)
