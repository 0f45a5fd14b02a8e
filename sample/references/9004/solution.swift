let count = Int(readLine()!)!
print(count)
for _ in 0..<count {
    print(readLine()!.split(separator: " ").reversed().joined(separator: " "))
}
