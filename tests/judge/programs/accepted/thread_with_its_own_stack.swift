import Foundation

func depth(_ left: Int) -> Int { left == 0 ? 0 : [depth(left - 1), 0].max()! + 1 }

let done = DispatchSemaphore(value: 0)
let thread = Thread {
    let numbers = readLine()!.split(separator: " ").map { Int($0)! }
    print(numbers[0] + numbers[1] + depth(200_000) - 200_000)
    done.signal()
}
thread.stackSize = 1 << 28
thread.start()
done.wait()
