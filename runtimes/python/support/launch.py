"""Compiles or runs /box/main.py: in this process, or with `serve`, in a fork of it for each request."""

import _io
import gc
import marshal
import os
import sys

SOURCE = "/box/main.py"
CODE = "/box/main.code"
# Contest programs recurse a million deep, as they do in every other language.
RECURSION_LIMIT = 4_000_000
PR_SET_DUMPABLE = 4
PREAMBLE = "/opt/support/preamble.py"
COMMON_MODULES = "array atexit decimal fractions threading traceback"  # besides the preamble's
# The modules of a warm parent whose import makes `collections.abc` an attribute of `collections`.
BIND_COLLECTIONS_ABC = "collections.abc _decimal array decimal fractions statistics traceback typing"

has_destructors = False
with_preamble = None
"""In a warm parent, a __main__ that has run the preamble. Its 700 names would cost each fork 2 ms."""


def preamble_imports():
    with open(PREAMBLE, "rb") as file:
        return file.read().partition(b"sys.setrecursionlimit")[0]


def new_main(source=b""):
    main = type(sys)("__main__")
    main.__file__ = SOURCE
    main.__builtins__ = sys.modules["builtins"]
    exec(source, vars(main))
    return main


class HeldBack:
    """Hides `collections.abc` until the program imports a module that loads it, as a new interpreter does."""

    def __init__(self):
        self.modules = {name: sys.modules.pop(name) for name in BIND_COLLECTIONS_ABC.split()}
        del sys.modules["collections"].abc

    def find_spec(self, name, path=None, target=None):
        if name not in self.modules:
            return None
        return type(sys.__spec__)(name, self, loader_state=self.modules[name].__spec__)

    def create_module(self, spec):
        return self.modules[spec.name]

    def exec_module(self, module):
        module.__spec__ = module.__spec__.loader_state
        sys.modules.update(self.modules)
        sys.modules["collections"].abc = self.modules["collections.abc"]
        if self in sys.meta_path:
            sys.meta_path.remove(self)


def compile_program():
    with open(SOURCE, "rb") as file:
        source, imports = file.read(), preamble_imports()
    destructors = b"__del__" in source
    preamble = source.lstrip(b"\n").startswith(imports) and not destructors
    if preamble:
        source = source.replace(imports, b"\n" * imports.count(b"\n"), 1)
    with open(CODE, "wb") as file:
        marshal.dump((compile(source, SOURCE, "exec", dont_inherit=True), preamble, destructors), file)


def run_program():
    global has_destructors
    with open(CODE, "rb") as file:
        code, preamble, has_destructors = marshal.loads(file.read())
    if preamble:
        main = with_preamble or new_main(preamble_imports())
    else:
        main = new_main()
        if with_preamble:
            sys.meta_path.insert(0, HeldBack())
    sys.modules["__main__"] = main
    sys.argv[:] = [SOURCE]
    sys.path[0] = "/box"
    sys.setrecursionlimit(RECURSION_LIMIT)
    exec(code, vars(main))


ACTIONS = {"compile": compile_program, "run": run_program}


def serve():
    """This process never reads a program or an input, so each fork starts as clean as a new interpreter."""
    global with_preamble
    import ctypes

    with_preamble = new_main(preamble_imports())
    for name in COMMON_MODULES.split():
        __import__(name)
    prctl = ctypes.CDLL(None).prctl
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)  # keeps programs out of this process's memory
    gc.freeze()  # or a fork's first collection would copy every page
    os.write(1, b"0\n")
    while request := os.read(0, 64):
        child = os.fork()
        if child == 0:
            prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
            take_streams()
            os._exit(shut_down(exit_status(ACTIONS[request.decode().strip()])))
        _, status, used = os.wait4(child, 0)
        cpu_us = (used.ru_utime + used.ru_stime) * 1e6
        os.write(1, b"%d %d %d\n" % (os.waitstatus_to_exitcode(status), cpu_us, used.ru_maxrss))


def take_streams():
    os.setsid()
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        file = os.open(f"/io/{name}", os.O_RDWR)
        os.dup2(file, number)
        os.close(file)
        # New objects: the old ones know that a socket cannot seek.
        stream = open(  # noqa: SIM115
            number,
            "w" if number else "r",
            buffering=1 if name == "stderr" else -1,
            encoding="utf-8",
            errors=getattr(sys, name).errors,
            newline="\n",
            closefd=False,
        )
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def exit_status(action):
    try:
        action()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:  # noqa: BLE001
        sys.excepthook(*sys.exc_info())
        return 1
    return 0


def shut_down(status):
    """What a program can notice of the interpreter's own exit, which takes longer than most tests."""
    sys.modules["threading"]._shutdown()
    sys.modules["atexit"]._run_exitfuncs()
    flushed = flush(sys.stdout)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    if has_destructors:
        del sys.modules["__main__"]
        gc.collect()
    for made_by_program in gc.get_objects():
        if isinstance(made_by_program, _io._IOBase):
            flush(made_by_program)
    flush(sys.stdout)
    flush(sys.stderr)
    return status if flushed else 120


def flush(stream):
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:  # noqa: BLE001
        return False
    return True


launcher = sys.modules[__name__]  # stays alive when the program takes over __main__
{**ACTIONS, "serve": serve}[sys.argv[1]]()
