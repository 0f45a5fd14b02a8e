text = STDIN.sysread(2) + File.read("/dev/stdin")
text.split.sum(&:to_i).to_s.each_char { |digit| File.write("/dev/stdout", digit) }
puts
