"""Gives every program the deepest stack that PyPy allows, whatever the program asks for.

PyPy turns a recursion limit into bytes of stack, so a limit that is enough in CPython can be too low here.
"""

import _thread
import sys

sys.setrecursionlimit(1_000_000)  # PyPy takes no more
sys.setrecursionlimit = lambda limit: None
_thread.stack_size = lambda size=0: 0  # a thread's default is the main thread's size
