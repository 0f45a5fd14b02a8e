import _Builtin_float

let numbers = readLine()!.split(separator: " ").map { Int($0)! }
print(numbers[0] + numbers[1] + Int(FLT_RADIX) - 2)
