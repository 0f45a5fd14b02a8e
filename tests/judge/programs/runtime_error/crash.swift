print([0][readLine()!.count])
