# ruff: noqa: PTH123
import mmap

with open("/dev/stdin", "rb") as file:
    print(sum(map(int, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ).read().split())))
