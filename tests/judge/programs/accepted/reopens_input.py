# ruff: noqa: PTH123
import os

start = os.read(0, 2)
with open("/dev/stdin", "rb") as rest:
    print(sum(map(int, (start + rest.read()).split())))
