"""Small problem packages, written to a folder or a zip."""

import stat
import zipfile
from dataclasses import dataclass

from multi_lcb.benchmarks.own.packages.reading import find_packages, read_package
from multi_lcb.benchmarks.unstored import with_tests
from multi_lcb.judge.scores import fold
from tests.support.judging import Problem


@dataclass(frozen=True)
class Link:
    target: str


STATEMENT = "problem_statement/problem.tex"
RIGHT = "print(2 * int(input()))\n"
DOUBLE = {
    "problem.yaml": "name: Double\n",
    ".timelimit": "2\n",
    STATEMENT: "\\problemname{Double}\nPrint $2n$.\n",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/a.in": "21\n",
    "data/secret/a.ans": "42\n",
}


def double(changes=None):
    """The files of a package. A change to None removes a file."""
    return {name: content for name, content in (DOUBLE | (changes or {})).items() if content is not None}


def below(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def write_folder(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            path.symlink_to(content.target)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            if isinstance(content, Link):
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(entry, content.target)
            else:
                archive.writestr(name, content)
    return path


def read_only_package(source, engine):
    [package] = find_packages(source)
    return read_package(package, engine)


def verdict_on(entry, engine, code, language="python"):
    assert entry.found.set_aside is None
    task = with_tests(entry.found.task, entry.found.tests)
    job = Problem(task, tuple(entry.found.tests)).job(language, code)
    return fold(task, engine.submit(job).result()).verdict
