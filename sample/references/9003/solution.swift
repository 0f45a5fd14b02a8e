var banner = Array(readLine()!)
if readLine() == "true" { banner.removeAll { $0 == " " } }
print(banner == banner.reversed())
