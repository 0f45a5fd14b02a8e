import resource

resource.setrlimit(resource.RLIMIT_STACK, (3 << 30, resource.RLIM_INFINITY))
print(sum(map(int, input().split())))
