var blocks: [[UInt8]] = []
for round in 1...128 { blocks.append([UInt8](repeating: UInt8(round), count: 1 << 24)) }
print(blocks.map { Int($0.randomElement()!) }.reduce(0, +))
