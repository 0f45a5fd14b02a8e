_ = readLine()
let posts = readLine()!.split(separator: " ").map { Int($0)! }
print(posts.max()! - posts.min()!)
