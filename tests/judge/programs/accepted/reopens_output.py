# ruff: noqa: PTH123
import os
import sys

answer = str(sum(map(int, input().split())))
for digit, path in zip(answer, ["/dev/stdout", "/dev/fd/1", f"/proc/{os.getpid()}/fd/1"] * 9, strict=False):
    with open(path, "w") as output:
        output.write(digit)
sys.stdout.write("\n")
