_, capacity = map(int, input().split())
print(-(-sum(map(int, input().split())) // capacity))
