_, target = map(int, input().split())
seen = {}
for crate, weight in enumerate(map(int, input().split()), 1):
    if target - weight in seen:
        print(seen[target - weight], crate)
        break
    seen[weight] = crate
else:
    print(-1)
