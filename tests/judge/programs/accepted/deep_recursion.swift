func descend(_ depth: Int, _ seen: inout [Int]) -> Int {
    if depth == 0 { return 0 }
    let below = descend(depth - 1, &seen)
    seen.append(depth)
    return below + 1
}

func solve() -> Int {
    var names: [Int: String] = [:]
    func nested(_ depth: Int) -> Int {
        if depth == 0 { return 0 }
        var total = 1
        for next in [depth - 1] where names[next] == nil { total += nested(next) }
        names[depth % 7 - 10] = "depth \(depth)"
        return total
    }
    return nested(1_000_000)
}

let numbers = readLine()!.split(separator: " ").map { Int($0)! }
var seen: [Int] = []
print(numbers[0] + numbers[1] + descend(1_000_000, &seen) - solve())
