var state = readLine()!.count
while state != 0 { state = (state &* 3) | 1 }
print(state)
