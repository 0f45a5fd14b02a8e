"""Installs libraries with the pip that Python bundles, beside the toolchain's packages."""

import compileall
import ensurepip
import py_compile
import re
import site
import subprocess
import sys
from importlib import metadata
from pathlib import Path


def requirement(name, version, path):
    """`@1.2` and `=1.2` mean 1.2 and all below it, as in npm and conda."""
    if loose := re.fullmatch(r"(\[.*\])?[@=](\d.*?)(\.?\*)?", version):
        version = f"{loose[1] or ''}=={loose[2]}{'.*' if re.fullmatch(r'[0-9.]+', loose[2]) else ''}"
    return path or name + version


def versions(separator, **where):
    found = metadata.distributions(**where)  # in PyPy's Python 3.9, they have no attribute `name`
    return "".join(f"{each.metadata['Name']}{separator}{each.version}\n" for each in found)


words = sys.argv[1:]
wanted = map(requirement, words[0::3], words[1::3], words[2::3])
# Another numpy would hide the one that the locked packages were built for.
Path("toolchain.txt").write_text(versions("=="))
pip = next(Path(ensurepip.__file__).with_name("_bundled").glob("pip-*.whl")) / "pip"
options = "--user --constraint toolchain.txt --prefer-binary --no-compile --no-cache-dir --no-input"
quietly = "--disable-pip-version-check --no-warn-script-location --progress-bar off"
if status := subprocess.call([sys.executable, pip, "install", *options.split(), *quietly.split(), *wanted]):
    sys.exit(status)
installed = site.getusersitepackages()
# The folder is read-only from here on, and a copy of it may have other times.
compileall.compile_dir(installed, quiet=2, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
Path(site.getuserbase(), "versions.txt").write_text(versions(" ", path=[installed]))
