import re
import sys
from pathlib import Path

books = int(Path(sys.argv[1]).read_text())
words = sys.stdin.buffer.read().lower().split()
if books % 2:
    right = words == [b"impossible"]
elif len(words) == 2 and all(re.fullmatch(rb"\d{1,10}", word) for word in words):
    first, second = map(int, words)
    right = first % 2 == 1 and first + second == books
else:
    right = False
sys.exit(42 if right else 43)
