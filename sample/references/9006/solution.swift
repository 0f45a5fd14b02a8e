func readCount() -> Int { Int(readLine()!)! }

let rows = (0..<readCount()).map { _ in (0..<readCount()).map { _ in readLine()! } }
let separator = readLine()!
print(rows.map { "[" + $0.joined(separator: separator) + "]" }.joined())
