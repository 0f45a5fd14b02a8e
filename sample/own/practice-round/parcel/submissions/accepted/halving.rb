low, high = 1, gets.to_i
while low < high
  middle = (low + high) / 2
  puts "? #{middle}"
  STDOUT.flush
  if gets.chomp == "heavier"
    low = middle + 1
  else
    high = middle
  end
end
puts "! #{low}"
