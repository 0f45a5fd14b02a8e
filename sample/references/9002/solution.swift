import Foundation

let readings = readLine()!.split(separator: " ").map { Double($0)! }
let scale = Double(readLine()!)!
print(String(format: "%.9f", readings.reduce(0, +) / Double(readings.count) * scale))
