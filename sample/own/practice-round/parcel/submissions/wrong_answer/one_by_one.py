n = int(input())
for grams in range(1, n + 1):
    print("?", grams, flush=True)
    if input() == "no":
        print("!", grams)
        break
