"""What a container's file system holds, in every back end."""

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
