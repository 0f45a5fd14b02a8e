books = int(input())
print("impossible" if books % 2 else f"1 {books - 1}")
