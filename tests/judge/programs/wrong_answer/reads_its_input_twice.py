# ruff: noqa: PTH123
for _ in range(2):
    with open("/dev/stdin") as given:
        words = given.read().split()
print(sum(map(int, words)))
