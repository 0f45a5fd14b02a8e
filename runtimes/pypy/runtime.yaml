extends: python
implements: python
title: PyPy
aliases: [pypy3]
position: 20
prompt_note: It runs on PyPy 7.3, which implements Python 3.9, with numpy and sortedcontainers.

# conda-forge has numpy for no later PyPy.
packages: [pypy3.9=7.3.15, python=3.9, numpy, sortedcontainers]
library_sets: {}
environment:
  # By default these two follow the machine's cache and memory, and so would the memory that a program needs.
  PYPY_GC_NURSERY: 4MB
  PYPY_GC_MAX_DELTA: 512MB
  # Garbage is collected before it reaches the memory limit, and at once: in small steps, the heap would grow on.
  PYPY_GC_MAX: "{heap_mb}MB"
  PYPY_GC_INCREMENT_STEP: 1GB

compile:
  command: [pypy3, -m, py_compile, main.py]
run:
  command: [pypy3, main.py]
  stack_mb: 1024
allowance: {seconds: 1, memory_factor: 1.25, memory_mb: 160} # with numpy
