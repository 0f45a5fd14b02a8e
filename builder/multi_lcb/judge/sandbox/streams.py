"""Which of a program's standard streams are pipes. See "Streams" in docs/reference/judging.md.

A file can be measured and mapped, and a flush to it wakes no reader. But opened again by its path, it is
read from its start, or emptied, where a pipe goes on. So a stream that a program names is a pipe.
"""

import re
from dataclasses import dataclass

# A path that the source does not spell out, such as "/dev/" + name, may be that of any stream.
_DEVICE = r"/dev\b(?!/(?:null|zero|u?random|shm|{others})\b)"
_DESCRIPTOR = r"/proc\b[^\n]{0,80}\bfd\b"
_SAME_PATH = r"\bfreopen\s*\(\s*(?:NULL|nullptr|0)\b"  # the C library goes through /proc


def _naming(others: str) -> re.Pattern[str]:
    return re.compile("|".join([_DEVICE.format(others=others), _DESCRIPTOR, _SAME_PATH]))


_NAMES_INPUT = _naming(others="stdout|stderr|fd/[12]")
_NAMES_OUTPUT = _naming(others="stdin|fd/0")


@dataclass(frozen=True)
class Pipes:
    input: bool = False
    output: bool = False
    """Both stdout and stderr."""


FILES = Pipes()
ALL_PIPES = Pipes(input=True, output=True)


def pipes_for(source: str) -> Pipes:
    return Pipes(input=bool(_NAMES_INPUT.search(source)), output=bool(_NAMES_OUTPUT.search(source)))
