"""Finds the packages below a folder, in folders and in zips."""

import io
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.storage import FolderStorage, ZipStorage, is_litter, printable
from multi_lcb.benchmarks.zips import PackageError, open_zip
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_text

MOST_INNER_ZIP_MB = 1024

_ZIP_SUFFIXES = (".zip", ".kpp")
_SETTINGS = {"problem.yaml", "domjudge-problem.ini"}
_STATEMENTS = {"problem_statement", "statement", "problem.pdf", "problem.html", "problem.txt"}


@dataclass(frozen=True)
class Package:
    """Where one package lies."""

    path: Path
    """Its folder, or the zip that holds it."""
    place: str
    """Its path from the source, with each zip as a folder."""
    name: str
    contest: str
    """The name of the folder or the zip that holds it."""
    inner_zip: str | None = None
    """Its own zip, where the zip at `path` holds a zip for each problem."""
    root: str = "."
    """Its folder within the innermost zip."""

    @contextmanager
    def open(self) -> Iterator[PackageFiles]:
        """Raises a PackageError for whatever cannot be read, also within the block."""
        try:
            if self.path.is_dir():
                yield PackageFiles(FolderStorage(self.path))
            else:
                with _zip_storage(self) as storage:
                    yield PackageFiles(storage)
        except OSError as error:
            raise PackageError(f"{Path(error.filename or self.path).name}: {error.strerror}") from None

    def digest(self) -> str:
        """Digest the files that its task is made from."""
        try:
            with self.open() as files:
                return files.digest()
        except PackageError as error:
            return sha256_text(str(error))


def find_packages(source: Path) -> list[Package]:
    """List the packages at or below `source`, by their place.

    A zip that cannot be read counts as a package, so that it is reported. Equal copies of a package count
    once, as when a zip lies beside the folder that it was unpacked to.
    """
    top = Path(os.path.abspath(source))  # noqa: PTH100 (resolving a link would change a package's name)
    found = []
    for path in _folders_and_zips(top):
        place = printable(top.name if path == top else path.relative_to(top).as_posix())
        name = printable(path.name if path.is_dir() else path.stem)
        package = Package(path, place, name, printable(path.parent.name))
        found += [package] if path.is_dir() else _in_zip(package)
    counts = Counter(package.name for package in found)
    distinct: dict[tuple[str, str], Package] = {}
    for package in sorted(found, key=lambda package: package.place):
        distinct.setdefault((package.name, package.digest() if counts[package.name] > 1 else ""), package)
    return list(distinct.values())


def _is_package(names: Collection[str]) -> bool:
    """Tell whether a folder with these entries is a package. Any one of its parts may be missing."""
    parts = (_SETTINGS, _STATEMENTS, {"data"}, {"submissions"})
    present = [part for part in parts if not part.isdisjoint(names)]
    return len(present) >= 2 and present[0] in (_SETTINGS, _STATEMENTS)


def _folders_and_zips(top: Path) -> Iterator[Path]:
    """Yield the packages' folders, and the zips outside them. No search goes on past a link."""
    unread = [top]
    while unread:
        path = unread.pop()
        if not path.is_dir():
            if path.suffix.lower() in _ZIP_SUFFIXES and (path.is_file() or path.is_symlink()):
                yield path
            continue
        try:
            children = [child for child in path.iterdir() if not is_litter(child.name)]
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        if _is_package([child.name for child in children]):
            yield path
        elif path == top or not path.is_symlink():
            unread += children


def _in_zip(whole: Package) -> list[Package]:
    """List the packages in a zip. `whole` is what the zip is if it has no top folder."""
    try:
        with _zip_storage(whole) as storage:
            paths = [PurePosixPath(name) for name in storage.listing()]
    except (PackageError, OSError):
        return [whole]
    roots = _package_folders(paths)
    packages = [
        replace(_within(whole, root, root.name), root=str(root)) if root.name else whole for root in roots
    ]
    if len(packages) == 1 and len(roots[0].parts) == 1:  # a problem's own zip is no contest
        packages = [replace(packages[0], contest=whole.contest)]
    if whole.inner_zip is None:
        for path in paths:
            if path.suffix.lower() in _ZIP_SUFFIXES and set(roots).isdisjoint(path.parents):
                packages += _in_zip(replace(_within(whole, path, path.stem), inner_zip=str(path)))
    return packages


def _within(whole: Package, path: PurePosixPath, name: str) -> Package:
    return replace(whole, place=f"{whole.place}/{path}", name=name, contest=path.parent.name or whole.name)


def _package_folders(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    children: defaultdict[PurePosixPath, set[str]] = defaultdict(set)
    for path in paths:
        while path.name and path.name not in children[path.parent]:
            children[path.parent].add(path.name)
            path = path.parent
    folders = {folder for folder, names in children.items() if _is_package(names)}
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


@contextmanager
def _zip_storage(package: Package) -> Iterator[ZipStorage]:
    with ExitStack() as stack:
        opened = stack.enter_context(open_zip(package.path))
        if package.inner_zip:
            content = ZipStorage(opened).read(package.inner_zip, MOST_INNER_ZIP_MB)
            opened = stack.enter_context(open_zip(io.BytesIO(content)))
        yield ZipStorage(opened, package.root)
