// Without optimisation, these generic loops take minutes.
let numbers = readLine()!.split(separator: " ").map { Int($0)! }
var cells = [Int](repeating: numbers[0], count: 1000)
for round in 0..<300_000 {
    for index in cells.indices { cells[index] ^= round }
}
print(cells[999] + numbers[1])
