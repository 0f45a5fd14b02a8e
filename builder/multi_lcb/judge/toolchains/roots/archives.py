"""Unpacks a tar archive: of a root file system, or of an image that podman or Docker has saved."""

import itertools
import json
import lzma
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from gzip import BadGzipFile
from pathlib import Path, PurePosixPath
from typing import IO, NotRequired, Self, TypeVar, cast

from typing_extensions import TypedDict

from multi_lcb.judge.toolchains.roots.tree import RootError, Tree, require_within_limits
from multi_lcb.support import records

T = TypeVar("T")

MOST_LAYERS = 256
MOST_HEADER_KB = 128
_MOST_JSON_BYTES = 1 << 22
_DAMAGE = (tarfile.TarError, EOFError, BadGzipFile, zlib.error, lzma.LZMAError, ValueError, OverflowError)
# In a layer, these names delete one file of the layers below, and all that they have in a folder.
_WHITEOUT, _OPAQUE = ".wh.", ".wh..wh..opq"


class _Manifest(TypedDict):
    Config: str
    Layers: list[str]


class _Settings(TypedDict):
    Env: NotRequired[list[str] | None]


class _Config(TypedDict):
    os: str
    architecture: str
    config: NotRequired[_Settings]


class _HeaderStream:
    """An archive's stream while one header is read. The library would read a header of any size."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._left = stream, MOST_HEADER_KB << 10
        self.tell, self.seek = stream.tell, stream.seek

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self._left:
            raise RootError(f"it has a header that is larger than the limit of {MOST_HEADER_KB} KB")
        self._left -= size
        return self._stream.read(size)


class _Member(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        """Read a header within the limit. The library would take a damaged one for the archive's end."""
        stream = cast(IO[bytes], archive.fileobj)
        archive.fileobj = cast(IO[bytes], _HeaderStream(stream))
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError(str(error)) from None
        finally:
            archive.fileobj = stream


def unpack(archive: Path, folder: Path) -> dict[str, str]:
    """Write an archive's root into a new folder. Returns the variables that an image sets."""
    outer = Tree(folder.with_name("archive"))
    outer.folder.mkdir()
    _extract(archive, outer, is_layer=False)
    if outer.resolve("manifest.json").is_file() and not outer.resolve("bin").exists():
        folder.mkdir()
        variables = _unpack_image(outer, Tree(folder))
        shutil.rmtree(outer.folder)
        return variables
    if outer.resolve("oci-layout").is_file():
        raise RootError("it is an image in the OCI layout: save it with `--format docker-archive`")
    outer.folder.rename(folder)
    return {}


def _unpack_image(saved: Tree, tree: Tree) -> dict[str, str]:
    images = _read_json(saved, "manifest.json", list[_Manifest])
    if len(images) != 1:
        raise RootError(f"it holds {len(images)} images: save only one")
    config, layers = _read_json(saved, images[0]["Config"], _Config), images[0]["Layers"]
    if (platform := f"{config['os']}/{config['architecture']}") != "linux/amd64":
        raise RootError(f"it is an image for {platform!r}, and the judge needs one for linux/amd64")
    if len(layers) > MOST_LAYERS:
        raise RootError(f"it has more layers than the limit of {MOST_LAYERS}")
    for name in layers:
        if not (layer := saved.resolve(name)).is_file():
            raise RootError(f"its layer {name!r} is missing")
        _apply_whiteouts(layer, tree)
        _extract(layer, tree, is_layer=True)
    pairs = (each.partition("=") for each in config.get("config", {}).get("Env") or ())
    return {name: value for name, _, value in pairs}


def _read_json(saved: Tree, name: str, record: type[T]) -> T:
    try:
        with saved.resolve(name).open("rb") as stream:
            return records.parse(record, json.loads(stream.read(_MOST_JSON_BYTES)))
    except (OSError, ValueError, RecursionError):
        raise RootError(f"its {name!r} is not in the format of `podman save` or `docker save`") from None


def _apply_whiteouts(layer: Path, tree: Tree) -> None:
    """Delete what a layer hides. That comes first, since a layer never hides its own files."""
    for _, member in _members(layer):
        path = PurePosixPath(member.name.lstrip("/"))
        if not path.name.startswith(_WHITEOUT):
            continue
        folder = tree.resolve(str(path.parent))
        if folder != tree.folder / path.parent or not folder.is_dir():
            continue  # the layer puts a new folder in place of a link or a file
        if path.name == _OPAQUE:
            hidden = [child.name for child in folder.iterdir()]
        else:
            hidden = [path.name.removeprefix(_WHITEOUT)]
        for name in hidden:
            tree.remove(f"{path.parent}/{name}")


def _extract(path: Path, tree: Tree, *, is_layer: bool) -> None:
    """Write an archive's folders, files and links. Devices and pipes are left out."""
    try:
        for archive, member in _members(path):
            if is_layer and PurePosixPath(member.name).name.startswith(_WHITEOUT):
                continue
            if member.isdir():
                tree.add_folder(member.name)
            elif member.issym():
                tree.add_symlink(member.name, member.linkname)
            elif member.islnk():
                tree.add_hard_link(member.name, member.linkname)
            elif member.isreg() and (content := archive.extractfile(member)):
                tree.add_file(member.name, content, member.size, member.mode, member.mtime)
    except _DAMAGE as error:
        raise _damaged(error) from None


def _members(path: Path) -> Iterator[tuple[tarfile.TarFile, tarfile.TarInfo]]:
    try:
        archive = tarfile.open(path, tarinfo=_Member)  # noqa: SIM115 (closed below)
    except _DAMAGE:
        raise RootError("it is not a tar archive (plain, gzip, bzip2 or xz)") from None
    with archive:
        try:
            for count in itertools.count(1):
                if (member := archive.next()) is None:
                    break
                vars(archive).update(members=[], pax_headers={})  # or the library keeps every header
                if member.size < 0:
                    raise tarfile.ReadError("a file's size is negative")
                require_within_limits(count, member.offset_data + member.size)
                yield archive, member
            archive.fileobj.read(1 << 20)  # a compressed stream's checksum is at its end
        except _DAMAGE as error:
            raise _damaged(error) from None


def _damaged(error: Exception) -> RootError:
    return RootError(f"the archive is damaged or cut short: {error}")
