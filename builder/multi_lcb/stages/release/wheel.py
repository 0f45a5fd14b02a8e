"""The runner that travels with a dataset: this very package as a wheel, and the command that installs it.

No build backend is used. An installed package has no source tree to give one, and its output changes
with its version.
"""

import base64
import csv
import fnmatch
import hashlib
import io
import re
import stat
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from multi_lcb.model.manifest import Manifest
from multi_lcb.store.dataset import Dataset
from multi_lcb.support import resources
from multi_lcb.support.files import replacing

RUNNER_FOLDER = "runner"

_PACKAGE_FOLDER = "/builder/multi_lcb"
_PINS = "multi_lcb/data/hub/"
_WHEEL = "Wheel-Version: 1.0\nGenerator: multi-lcb\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_UNIX = 3


def write_runner_wheel(folder: Path) -> Path:
    """Write the wheel into `folder`. The same code and data give the same bytes, however installed."""
    stem = f"multi_lcb-{resources.version()}"
    members = _package_files() | {f"{stem}.dist-info/{name}": data for name, data in _dist_info().items()}
    record = f"{stem}.dist-info/RECORD"
    members[record] = _record(members, record)
    path = folder / f"{stem}-py3-none-any.whl"
    # Stored, because deflate's output differs between builds of zlib.
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_STORED) as wheel:
        for name, data in members.items():
            member = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            member.create_system = _UNIX
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            wheel.writestr(member, data)
    return path


def bundled_wheels(manifest: Manifest) -> list[str]:
    return [name for name in manifest.files if name.startswith(f"{RUNNER_FOLDER}/") and name.endswith(".whl")]


def runner_files(dataset: Dataset) -> dict[str, bytes]:
    """Read the files in a dataset's wheel. The pins are left out: they say what to build, not how to run."""
    files = {}
    for wheel in bundled_wheels(dataset.manifest):
        with zipfile.ZipFile(io.BytesIO(dataset.read(wheel))) as archive:
            for name in archive.namelist():
                if not (name.startswith(_PINS) or name.endswith(".dist-info/RECORD")):
                    files[name] = archive.read(name)
    return files


def runner_command(wheel_name: str, repo: str | None, tag: str | None) -> str:
    """Write the shell command that installs the runner and evaluates $MODEL, on a tag or a folder.

    It installs `datasets` too, which the runner does not need and the card's Python snippet does.
    """
    wheel = f"{RUNNER_FOLDER}/{wheel_name}"
    # pip would keep another build's runner that has the same version number.
    remove_other = "pip uninstall -qqy multi-lcb"
    evaluate = 'multi-lcb eval --dataset {} --model "$MODEL" --base-url "$BASE_URL" --out "{}/$MODEL"'
    if repo is None or tag is None:
        steps = [remove_other, f"pip install {wheel} datasets", evaluate.format(".", "../runs")]
        return "# In the dataset's folder:\n" + " &&\n  ".join(steps)
    # `hf` knows the user's login and HF_ENDPOINT, which a URL given to pip would not.
    steps = [
        "pip install --upgrade huggingface-hub",
        f'wheel="$(hf download {repo} {wheel} --repo-type dataset --revision {tag} --quiet)"',
        remove_other,
        'pip install "$wheel" datasets',
        evaluate.format(f"{repo}@{tag}", "runs"),
    ]
    return " &&\n  ".join(steps)


def _package_files() -> dict[str, bytes]:
    """Read the files that pyproject.toml declares, and nothing else that lies in a checkout."""
    project = tomllib.loads((resources.DATA / "pyproject.toml").read_text(encoding="utf-8"))
    declared = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    paths = {name: resources.DATA / source for source, name in declared["force-include"].items()}
    junk = re.compile("|".join(map(fnmatch.translate, declared["exclude"])))
    for pattern in declared["include"]:
        in_package = pattern.startswith(_PACKAGE_FOLDER)
        root, prefix = (resources.PACKAGE, "multi_lcb") if in_package else (resources.DATA, "multi_lcb/data")
        for path in root.glob(pattern.removeprefix(_PACKAGE_FOLDER).lstrip("/")):
            name = path.relative_to(root)
            if path.is_file() and not any(map(junk.match, name.parts)):
                paths[f"{prefix}/{name.as_posix()}"] = path
    return {name: paths[name].read_bytes() for name in sorted(paths)}


def _dist_info() -> dict[str, bytes]:
    distribution = metadata.distribution("multi-lcb")
    installed = distribution.metadata
    fields = [
        ("Metadata-Version", "2.4"),
        *((key, installed[key]) for key in ("Name", "Version", "Summary", "License-Expression")),
        ("License-File", "LICENSE"),
        ("Requires-Python", installed["Requires-Python"]),
        *(("Provides-Extra", extra) for extra in sorted(installed.get_all("Provides-Extra", []))),
        *(("Requires-Dist", text) for text in sorted(map(_normalized, distribution.requires or []))),
    ]
    return {
        "METADATA": "".join(f"{key}: {value}\n" for key, value in fields).encode(),
        "WHEEL": _WHEEL.encode(),
        "entry_points.txt": _entry_points(distribution.entry_points).encode(),
        "licenses/LICENSE": (resources.DATA / "LICENSE").read_bytes(),
    }


def _entry_points(points: metadata.EntryPoints) -> str:
    sections = []
    for group in sorted(points.groups):
        lines = sorted(f"{point.name} = {point.value}\n" for point in points.select(group=group))
        sections.append("".join([f"[{group}]\n", *lines]))
    return "\n".join(sections)


def _normalized(text: str) -> str:
    """Spell a requirement in one way. Build backends differ in letter case, quotes and spaces."""
    requirement = Requirement(text)
    requirement.name = canonicalize_name(requirement.name)
    return str(requirement)


def _record(members: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, data in members.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
