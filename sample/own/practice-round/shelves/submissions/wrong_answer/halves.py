books = int(input())
print("impossible" if books % 2 else f"{books // 2} {books // 2}")
