import mmap
import os

PIECE = 2**26
shared = mmap.mmap(-1, 32 * PIECE)
for start in range(0, len(shared), PIECE):
    if not os.fork():
        shared[start : start + PIECE] = b"x" * PIECE
        os._exit(0)
    os.wait()
