_, capacity = map(int, input().split())
trips, load = 1, 0
for weight in map(int, input().split()):
    if load + weight > capacity:
        trips, load = trips + 1, 0
    load += weight
print(trips)
