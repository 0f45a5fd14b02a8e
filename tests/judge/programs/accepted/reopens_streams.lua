io.stdin:setvbuf("no")
local a, b = (io.read(2) .. io.open("/dev/stdin"):read("a")):match("(%d+) (%d+)")
for digit in tostring(tonumber(a) + tonumber(b)):gmatch(".") do
  io.open("/dev/stdout", "w"):write(digit):close()
end
