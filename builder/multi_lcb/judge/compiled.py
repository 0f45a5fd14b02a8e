"""Keeps compiled programs in memory, for callers that send one program with each of its tests."""

import threading
import weakref
from collections.abc import Callable, Hashable

from cachetools import TTLCache

from multi_lcb.judge.sandbox.runner import CompileError, Executable

_MOST_BYTES = 512 << 20
_LEAST_BYTES_EACH = 64 << 10  # which also bounds how many there are
_KEPT_SECONDS = 600

_Outcome = Executable | CompileError


class CompiledPrograms:
    """Threads may use it at once. While one compiles a program, the others that need it wait."""

    def __init__(self) -> None:
        self._kept: TTLCache[Hashable, _Outcome] = TTLCache(_MOST_BYTES, _KEPT_SECONDS, getsizeof=_size)
        self._turns: weakref.WeakValueDictionary[Hashable, threading.Lock] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compile_it: Callable[[], Executable]) -> Executable:
        """Return the program of this key, compiled now or earlier. Raises CompileError."""
        with self._lock:
            turn = self._turns.setdefault(key, threading.Lock())
        with turn:
            with self._lock:
                outcome = self._kept.get(key)
            if outcome is None:
                outcome = self._compile_and_keep(key, compile_it)
        if isinstance(outcome, CompileError):
            raise _copy(outcome)
        return outcome

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()

    def _compile_and_keep(self, key: Hashable, compile_it: Callable[[], Executable]) -> _Outcome:
        outcome: _Outcome
        try:
            outcome = compile_it()
        except CompileError as error:
            outcome = _copy(error)
        if _size(outcome) <= _MOST_BYTES:
            with self._lock:
                self._kept[key] = outcome
        return outcome


def _copy(error: CompileError) -> CompileError:
    """Copy an error without its traceback, which keeps a whole job alive."""
    return CompileError(str(error), out_of_time=error.out_of_time)


def _size(outcome: _Outcome) -> int:
    files = outcome.files.values() if isinstance(outcome, Executable) else ()
    return max(sum(map(len, files)), _LEAST_BYTES_EACH)
