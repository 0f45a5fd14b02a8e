print(Int.max - 1 + readLine()!.count)
