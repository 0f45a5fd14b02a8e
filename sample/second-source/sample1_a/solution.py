count = int(input())
posts = sorted(map(int, input().split()))
print(posts[count - 1] - posts[0])
