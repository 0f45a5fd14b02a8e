import ctypes
import mmap
import time

PIECE = 2**28
kept = []
for _ in range(8):
    kept.append(mmap.mmap(-1, PIECE))
    start = ctypes.addressof(ctypes.c_char.from_buffer(kept[-1]))
    ctypes.memset(start, 1, PIECE)
    time.sleep(0.1)
    ctypes.CDLL(None).munmap(ctypes.c_void_p(start + mmap.PAGESIZE), ctypes.c_size_t(PIECE - mmap.PAGESIZE))
