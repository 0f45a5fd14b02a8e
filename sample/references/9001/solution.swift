let weights = readLine()!.split(separator: " ").map { Int($0)! }
let limit = Int(readLine()!)!
print(weights.filter { $0 <= limit }.reduce(0, +))
