"""Compiles or runs /box/main.py: in this process, or with `serve`, in a fork of it for each request."""

import _io
import _weakref
import gc
import marshal
import os
import sys
import time

SOURCE = "/box/main.py"
CODE = "/box/main.code"
# Contest programs recurse a million deep, as they do in every other language.
RECURSION_LIMIT = 4_000_000
PR_SET_DUMPABLE = 4
GENERATOR = type(_ for _ in ())
WEAK = (_weakref.ref, _weakref.ProxyType, _weakref.CallableProxyType)
# Freeing what a program built can take longer than building it. Only a test that cannot have built much may
# skip that: a short one, or one that held less memory than a short one can fill.
QUICK_EXIT_SECONDS = 0.1
QUICK_EXIT_KIB = 40 << 10
PREAMBLE = "/opt/support/preamble.py"
COMMON_MODULES = "array atexit decimal fractions resource threading traceback"  # besides the preamble's
# `typing` keeps these. Compiling them also sets up the compiler.
COMMON_ANNOTATIONS = "List[int], List[str], List[bool], List[List[int]], List[List[str]]"
STREAMS = ("stdin", "stdout", "stderr")
STREAM_FILES = tuple(f"/io/{name}".encode() for name in STREAMS)
# The modules of a warm parent whose import makes `collections.abc` an attribute of `collections`.
BIND_COLLECTIONS_ABC = "collections.abc _decimal array decimal fractions statistics traceback typing"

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
    preamble = source.lstrip(b"\n").startswith(imports)
    if preamble:
        source = source.replace(imports, b"\n" * imports.count(b"\n"), 1)
    with open(CODE, "wb") as file:
        marshal.dump((compile(source, SOURCE, "exec", dont_inherit=True), preamble), file)


def run_program():
    with _io.FileIO(CODE) as file:
        code, preamble = marshal.loads(file.readall())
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
    """Forks for each request. Only a fork returns, with its action, its streams and C's fflush.

    This process never reads a program or an input, so each fork starts as clean as a new interpreter.
    A fork pays for each page that it touches, if only to count a reference. So all that can be is done here.
    """
    global with_preamble
    import _random
    import ctypes

    supervisor = os.dup(0)
    streams = new_streams()  # before the preamble, which names them
    with_preamble = new_main(preamble_imports())
    for name in COMMON_MODULES.split():
        __import__(name)
    exec(compile(COMMON_ANNOTATIONS, SOURCE, "exec"), dict(vars(with_preamble)))
    libc = ctypes.PyDLL(None)
    # `os.fork` takes a third of a small test to forget other threads, and there are none.
    fork, prctl, fflush = libc.fork, libc.prctl, libc.fflush
    reseed = _random.Random.seed.__get__(with_preamble.random._inst)
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)  # keeps programs out of this process's memory
    gc.freeze()  # or a fork's first collection would copy every page
    os.write(supervisor, b"0\n")
    while request := os.read(supervisor, 64):
        action = ACTIONS[request.decode().strip()]
        reseed()
        child = fork()
        if child < 0:
            break
        if child == 0:
            os.close(supervisor)
            prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
            os.setsid()
            attach_streams(STREAM_FILES)
            return action, streams, fflush
        _, status, used = os.wait4(child, 0)
        cpu_us = (used.ru_utime + used.ru_stime) * 1e6
        os.write(supervisor, b"%d %d %d\n" % (os.waitstatus_to_exitcode(status), cpu_us, used.ru_maxrss))
    sys.exit()


def attach_streams(paths):
    for number, path in enumerate(paths):
        file = os.open(path, os.O_RDWR)
        os.dup2(file, number)
        os.close(file)


def new_streams():
    """Returns the objects that make them up. The old ones know that a socket cannot seek."""
    attach_streams([os.devnull] * 3)  # which can, like the files that take its place in a fork
    layers = []
    for number, name in enumerate(STREAMS):
        stream = open(  # noqa: SIM115
            number,
            "w" if number else "r",
            buffering=1 if name == "stderr" else -1,
            encoding="utf-8",
            errors=getattr(sys, name).errors,
            newline="\n",
            closefd=False,
        )
        stream.buffer.raw.name = f"<{name}>"
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
        layers += [stream, stream.buffer, stream.buffer.raw]
    return layers


def exit_status(action):
    try:
        action()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def exits_quickly(streams):
    """Does the start of the interpreter's own exit. True if no program could notice the rest.

    The rest takes longer than most tests.
    """
    sys.modules["threading"]._shutdown()
    sys.modules["atexit"]._run_exitfuncs()
    if may_have_built_much() or gc.callbacks:
        return False
    ours = set(map(id, streams))
    if not all(id(getattr(sys, name, None)) in ours for name in ("stdout", "stderr")):
        return False
    if any(vars(stream).keys() - {"mode", "name"} for stream in streams):  # the exit would call a new `flush`
        return False
    made = gc.get_objects()  # since the fork: the parent's are frozen
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__") or issubclass(kind, WEAK)}
    try:
        if any(acts_at_exit(each) for each in made if type(each) in kinds and id(each) not in ours):
            return False
        sys.stdout.flush()
        sys.stderr.flush()
    except (OSError, ValueError):
        return False
    return True


def may_have_built_much():
    if time.process_time() <= QUICK_EXIT_SECONDS:
        return False
    resource = sys.modules["resource"]
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > QUICK_EXIT_KIB


def acts_at_exit(thing):
    """Whether freeing it may print or run the program's code."""
    kind = type(thing)
    if kind is GENERATOR:
        return thing.gi_suspended and bool(thing.gi_code.co_exceptiontable)
    if kind is _weakref.ref:
        return thing.__callback__ is not None and not only_forgets(thing.__callback__)
    if kind in (_io.TextIOWrapper, _io.BufferedReader, _io.FileIO):
        return not thing.closed and thing.writable()
    return kind not in (_io.StringIO, _io.BytesIO)


def only_forgets(callback):
    """Whether a weak reference's callback is that of a cache which `isinstance` or `threading` keeps."""
    owner = getattr(callback, "__module__", "")
    return (owner, getattr(callback, "__name__", "")) in ((None, "_destroy"), ("_weakrefset", "_remove"))


launcher = sys.modules[__name__]  # stays alive when the program takes over __main__
if sys.argv[1] == "serve":
    # The program runs from here, so that it has as many frames below it as in a cold run.
    action, streams, fflush = serve()
    status = exit_status(action)
    if exits_quickly(streams):
        fflush(None)  # what an extension module has printed
        os._exit(status)
    with_preamble = None
    gc.unfreeze()
    sys.exit(status)
else:
    sys.exit(exit_status(ACTIONS[sys.argv[1]]))
