import Foundation

let text = String(data: FileHandle.standardInput.readDataToEndOfFile(), encoding: .utf8)!
let words = text.trimmingCharacters(in: .whitespacesAndNewlines).components(separatedBy: .whitespaces)
let unused = NSDecimalNumber(string: words[0])
let sum = Decimal(string: words[0])! + Decimal(string: words[1])! + pow(Decimal(0), 2)
let isNumber = words[0].range(of: "^[0-9]+$", options: .regularExpression) != nil
print(isNumber ? String(format: "%.0f", Double("\(sum)")! * sqrt(1.0)) : "no number")
fflush(stdout)
exit(0)
