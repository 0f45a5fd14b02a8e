"""What a container's file system holds, in every back end."""

from functools import cache
from pathlib import Path

from multi_lcb.files import sha256_file, sha256_folder, sha256_json

HERE = Path(__file__).parents[1] / "sandbox"
SUPERVISOR_SOURCE = HERE / "supervisor"
BASE_SPECS = HERE / "base.yaml"
BASE_LOCK = HERE / "base.lock"
COMPILER_LOCK = HERE / "compiler.lock"

BASE = "/opt/base"
TOOLCHAIN = "/opt/toolchain"
SUPPORT = "/opt/support"
PREPARED = "/opt/prepared"
SUPERVISOR = "/opt/supervisor"

_SYSROOT = f"{BASE}/x86_64-conda-linux-gnu/sysroot"
LINKS = {
    "/bin": f"{BASE}/bin",
    "/usr/bin": f"{BASE}/bin",
    "/lib64": f"{_SYSROOT}/lib64",
    "/usr/lib64": f"{_SYSROOT}/usr/lib64",
    "/usr/lib/locale": f"{_SYSROOT}/usr/lib/locale",
}
USER = 65534
PASSWD = f"root:x:0:0::/tmp:/bin/sh\njudge:x:{USER}:{USER}::/tmp:/bin/sh\n"
ENVIRONMENT = {"PATH": f"{TOOLCHAIN}/bin:/bin", "HOME": "/tmp", "LANG": "C.UTF-8", "TZ": "UTC"}

SCRATCH_FOLDERS = ("/box", "/io", "/tmp", "/dev/shm")
SCRATCH_MB = 1024
MOST_THREADS = 256

BUILD_SUPERVISOR = (
    "sh",
    "-c",
    f"x86_64-conda-linux-gnu-gcc -std=gnu23 -O2 -Wall -Wextra -Werror -static -s {SUPPORT}/*.c"
    f" -o {PREPARED}/supervisor",
)


@cache
def digest() -> str:
    """Of all that containers share, whatever their language."""
    return sha256_json([sha256_file(BASE_LOCK), sha256_folder(SUPERVISOR_SOURCE), LINKS, ENVIRONMENT])
