import sys

count, capacity = map(int, input().split())
weights = list(map(int, input().split()))
sizes_fit = 1 <= count <= 1000 and 1 <= capacity <= 10**9 and len(weights) == count
sys.exit(42 if sizes_fit and all(1 <= weight <= capacity for weight in weights) else 43)
