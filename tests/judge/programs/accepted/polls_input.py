import select

with select.epoll() as waiting:
    waiting.register(0, select.EPOLLIN)
    waiting.poll()
print(sum(map(int, input().split())))
