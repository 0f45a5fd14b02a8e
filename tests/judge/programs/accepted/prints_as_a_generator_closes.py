def collect():
    numbers = []
    try:
        while True:
            numbers.append((yield))
    finally:
        print(sum(numbers))


collector = collect()
next(collector)
for word in input().split():
    collector.send(int(word))
