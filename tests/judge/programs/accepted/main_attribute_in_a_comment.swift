// Top-level code needs no @main.
print(readLine()!.split(separator: " ").map { Int($0)! }.reduce(0, +))
