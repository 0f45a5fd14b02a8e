"""Installs libraries once: by copying headers, or by a package manager in a container with the network."""

import logging
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from multi_lcb.judge.sandbox.bubblewrap import Bubblewrap
from multi_lcb.judge.sandbox.oci import Oci
from multi_lcb.judge.toolchains import layout, network
from multi_lcb.judge.toolchains.header_folders import digest_headers, header_files
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.libraries import Library, local_files
from multi_lcb.judge.toolchains.runtime_yaml import HEADERS
from multi_lcb.judge.toolchains.toolchain import Addition, Installing, Toolchain
from multi_lcb.support.code_digests import digest_files
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json
from multi_lcb.support.resources import cache_folder

log = logging.getLogger(__name__)

_VERSIONS = "versions.txt"
# Programs run as another user than the one who installs.
_THEN_READABLE = 'mkdir -p "$0" && "$@" && chmod -R a+rX "$0"'


def install_addition(sandbox: str, toolchain: Toolchain, libraries: Sequence[Library]) -> Addition:
    """Install one folder of headers, or libraries of one package manager, on top of a toolchain.

    What a manager has installed for them is kept, and so keeps its versions.
    """
    runtime, source = toolchain.runtime, libraries[0].source
    if source == HEADERS:
        return _headers(libraries[0])
    manager = runtime.managers[source]
    recipe = [manager.install, manager.folder, manager.environment, digest_files(runtime.manager_files())]
    asked = sha256_json([toolchain.install_digest, recipe, [library.spec for library in libraries]])
    home = cache_folder() / "libraries" / f"{runtime.name}-{source}-{asked[:16]}"
    if damage := Installation.ensure(home, partial(_install, sandbox, toolchain, libraries)).damage():
        raise InputError(damage)
    versions = sorted(set((home / "files" / _VERSIONS).read_text(encoding="utf-8").splitlines()))
    local = [library.spec for library in libraries if library.is_local]
    digest = sha256_json([recipe, versions, local])
    return Addition(source, manager.folder, manager.environment, home, versions, digest)


def _headers(library: Library) -> Addition:
    """Keep a copy under the digest of its content, so that an edit during a run changes no verdict."""
    home = cache_folder() / "libraries" / f"{HEADERS}{library.version}"
    if damage := Installation.ensure(home, partial(_copy_headers, library)).damage():
        raise InputError(damage)
    return Addition(HEADERS, f"{layout.HEADERS}/{library.name}", {}, home, (), library.version)


def _copy_headers(library: Library, home: Path) -> None:
    files = header_files(_path_of(library))
    copies = {name: home / "files" / name for name in files}
    _copy(files, home / "files")
    for path in (home / "files", *(home / "files").rglob("*")):
        path.chmod(0o755)  # programs run as another user
    if not library.version.endswith(digest_headers(copies)):
        raise InputError(f"the library {library.path} changed while it was read")


def _install(sandbox: str, toolchain: Toolchain, libraries: Sequence[Library], home: Path) -> None:
    runtime, source = toolchain.runtime, libraries[0].source
    manager, names = runtime.managers[source], ", ".join(library.spec for library in libraries)
    backend = Bubblewrap() if sandbox == "bubblewrap" else Oci(sandbox)
    with tempfile.TemporaryDirectory(prefix="installing-", dir=home.parent) as scratch:
        box = Path(scratch, "box")
        box.mkdir()
        _copy(runtime.manager_files(), box / "managers")
        words = [word for number, each in enumerate(libraries) for word in _words_for(each, box, number)]
        variables = [
            f"{name}={value}" for name, value in (toolchain.setup_environment | manager.environment).items()
        ]
        command = [*variables, "/bin/sh", "-c", _THEN_READABLE, manager.folder, *manager.install, *words]
        private = network.user_variables(manager.settings, box, "/box")
        (home / "files").mkdir()
        backend.install(toolchain)
        log.info("Installing with %s for %s: %s", source, runtime.title, names)
        done = backend.run_online(
            toolchain, Installing(command, private, box, manager.folder, home / "files")
        )
    if done.returncode or not (home / "files" / _VERSIONS).is_file():
        shutil.rmtree(home, ignore_errors=True)
        said = network.without_credentials(done.stdout, private)[-3000:].strip()
        cause = said if done.returncode else f"it wrote no {_VERSIONS}"
        raise InputError(f"{source} could not install {names} for {runtime.name}:\n{cause}")


def _words_for(library: Library, box: Path, number: int) -> list[str]:
    if not library.is_local:
        return [library.name, library.version, ""]
    path = _path_of(library)
    _copy(local_files(path), box / f"local-{number}")
    return [library.name, "", f"/box/local-{number}/{path.name}"]


def _path_of(library: Library) -> Path:
    if library.path is None:
        raise InputError(
            f"{library.name} is a local package that this machine has not installed as {library.spec}: "
            f"give it, unchanged, as --library {library.language}:{library.source}:./PATH"
        )
    return library.path


def _copy(files: Mapping[str, Path], folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)
