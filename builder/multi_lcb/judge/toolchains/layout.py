"""What a container's file system holds, in every back end."""

BASE = "/opt/base"
TOOLCHAIN = "/opt/toolchain"
SUPPORT = "/opt/support"
PREPARED = "/opt/prepared"
HEADERS = "/opt/libraries/headers"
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

# A root file system takes the place of BASE, TOOLCHAIN and LINKS. The judge mounts its own at these paths.
NOT_FROM_A_ROOT = ("/proc", "/sys", "/dev", "/box", "/io", "/tmp", SUPPORT, PREPARED, SUPERVISOR)
ROOT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
ENV = "/usr/bin/env"
"""Gives a set-up command or a package manager its variables."""


def is_judges_own(path: str) -> bool:
    return any(f"{path}/".startswith(f"{folder}/") for folder in NOT_FROM_A_ROOT)
