import Foundation

let numbers = readLine()!.components(separatedBy: " ").map { Int($0)! }
print(numbers[0] + numbers[1])
