struct Field {
    let scalar: String
    let levels: Int
    let isInline: Bool
}

// By bytes: as a Character, a space and a combining mark after it are one.
func words(_ line: String) -> [String] {
    line.utf8.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
}

func echoed(_ text: String, as scalar: String) -> String {
    switch scalar {
    case "int": return String(Int(text)!)
    case "float": return String(Double(text)!)
    case "bool": return String(Bool(text)!)
    default: return text
    }
}

func echo(_ field: Field, levels: Int) {
    let line = readLine()!
    if levels > 0 {
        let count = Int(line)!
        print(count)
        for _ in 0..<count { echo(field, levels: levels - 1) }
    } else {
        let items = field.isInline ? words(line) : [line]
        print(items.map { echoed($0, as: field.scalar) }.joined(separator: " "))
    }
}

let counts = words(readLine()!).map { Int($0)! }
let fields = (0..<counts[0]).map { _ in
    let parts = words(readLine()!)
    return Field(scalar: parts[0], levels: Int(parts[1])!, isInline: parts[2] == "1")
}
for _ in 0..<counts[1] {
    for field in fields { echo(field, levels: field.levels) }
}
