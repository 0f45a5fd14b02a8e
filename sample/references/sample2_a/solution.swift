for _ in 0..<Int(readLine()!)! {
    let pair = readLine()!.split(separator: " ").map { Int($0)! }
    print((pair[0] + pair[1]) % 2 == 0 ? "Yes" : "No")
}
