import sys
import threading


def depth(n):
    return max([depth(below) + 1 for below in range(n)[-1:]], default=0)


sys.setrecursionlimit(101_000)
threading.stack_size(1 << 20)
threading.Thread(target=lambda: print(sum(map(int, input().split())) + depth(50_000) - 50_000)).start()
