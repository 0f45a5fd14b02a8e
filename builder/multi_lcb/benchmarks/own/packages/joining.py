"""Joins the files of a solution into one source, since the judge takes one."""

import posixpath
import re
from collections.abc import Callable, Mapping

from multi_lcb.benchmarks.zips import PackageError

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)".*$', re.MULTILINE)
_JAVA_IMPORT = re.compile(r"^[ \t]*import\s[^;\n]+;", re.MULTILINE)
_JAVA_PACKAGE = re.compile(r"^[ \t]*package\s[^;\n]+;", re.MULTILINE)
_JAVA_PUBLIC_TYPE = re.compile(
    r"^public\s+(?=(?:final\s+|abstract\s+)?(?:class|interface|enum|record)\b)", re.M
)
_JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_PYTHON_MAINS = ("__main__.py", "main.py")


def joined(language: str, sources: list[str], texts: Mapping[str, str], entry_point: str) -> str:
    """Make one source of those named in `sources`. `texts` holds them, and any other file beside them."""
    if language not in _JOINERS and len(sources) > 1:
        raise PackageError(f"it has several files, which cannot be joined in {language}")
    return _JOINERS[language](sources, texts, entry_point) if language in _JOINERS else texts[sources[0]]


def _join_c(sources: list[str], texts: Mapping[str, str], _entry_point: str) -> str:
    """Put each file of its own where it is first included, and the sources one after another."""
    done: set[str] = set()

    def text_of(name: str) -> str:
        if name in done:
            return ""
        done.add(name)

        def included(line: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), line[1]))
            return text_of(path) if path in texts else line[0]

        return _INCLUDE.sub(included, texts[name])

    return "\n".join(map(text_of, sources))


def _join_java(sources: list[str], texts: Mapping[str, str], entry_point: str) -> str:
    """Put the imports first, and leave only the main class public."""
    if len(sources) == 1:
        return texts[sources[0]]
    with_main = [name for name in sources if _JAVA_MAIN.search(texts[name])]
    main = _main_file(sources, [f"{entry_point}.java", "Main.java"], with_main)
    others = [_JAVA_PUBLIC_TYPE.sub("", texts[name]) for name in sources if name != main]
    whole = _JAVA_PACKAGE.sub("", "\n".join([texts[main], *others]))
    return "\n".join([*dict.fromkeys(_JAVA_IMPORT.findall(whole)), _JAVA_IMPORT.sub("", whole)])


def _join_python(sources: list[str], texts: Mapping[str, str], entry_point: str) -> str:
    """Make a program that serves the other files as modules, and then runs the main one."""
    if len(sources) == 1:
        return texts[sources[0]]
    main = _main_file(sources, [entry_point, *_PYTHON_MAINS], [])
    modules = {name.removesuffix(".py"): texts[name] for name in sources if name != main}
    return _PYTHON_LOADER.format(modules=modules, main=texts[main])


def _main_file(sources: list[str], usual: list[str], possible: list[str]) -> str:
    names = [name for name in usual if name in sources] or (possible if len(possible) == 1 else [])
    if not names:
        raise PackageError("it has several files, and none is known to be the main one")
    return names[0]


_PYTHON_LOADER = """\
import importlib.util, sys

class Modules:
    sources = {modules!r}

    def find_spec(self, name, *_):
        return importlib.util.spec_from_loader(name, self) if name in self.sources else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(self.sources[module.__name__], vars(module))

sys.meta_path.insert(0, Modules())
exec({main!r}, {{"__name__": "__main__"}})
"""

_JOINERS: dict[str, Callable[[list[str], Mapping[str, str], str], str]] = {
    "c": _join_c,
    "cpp": _join_c,
    "java": _join_java,
    "pypy": _join_python,
    "python": _join_python,
}
