"""The interactor. Its input file holds n and the parcel's weight."""

import sys
from pathlib import Path

RIGHT, WRONG = 42, 43
MOST_WEIGHINGS = 30


def reject(reason):
    Path(sys.argv[3], "judgemessage.txt").write_text(reason)
    sys.exit(WRONG)


def read_message(largest):
    words = sys.stdin.buffer.readline(100).split()
    if len(words) != 2 or words[0] not in (b"?", b"!") or not words[1].isdigit():
        reject("expected `? x` or `! w`")
    if not 1 <= int(words[1]) <= largest:
        reject("the number is out of range")
    return words[0], int(words[1])


largest, weight = map(int, Path(sys.argv[1]).read_text().split())
print(largest, flush=True)
for _ in range(MOST_WEIGHINGS + 1):
    kind, grams = read_message(largest)
    if kind == b"!":
        if grams != weight:
            reject(f"the parcel does not weigh {grams} grams")
        sys.exit(RIGHT)
    print("heavier" if weight > grams else "no", flush=True)
reject("too many weighings")
