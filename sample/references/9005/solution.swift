let notes = (0..<Int(readLine()!)!).map { _ in readLine()! }
let marks = readLine()!.split(separator: " ")
let kept = zip(notes, marks).filter { $0.1 == "keep" }
print(kept.count)
for (note, _) in kept { print(note) }
