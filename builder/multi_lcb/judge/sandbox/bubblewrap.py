"""The default back end: Linux user namespaces, with no daemon and no privilege."""

import logging
import os
import platform
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox import base
from multi_lcb.judge.sandbox.cgroups import Cgroup
from multi_lcb.judge.sandbox.container import Container
from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.roots.root import Root
from multi_lcb.judge.toolchains.roots.tree import Tree
from multi_lcb.judge.toolchains.toolchain import Installing, Toolchain
from multi_lcb.support.errors import HarnessError
from multi_lcb.support.resources import cache_folder

log = logging.getLogger(__name__)

_NAME_SERVICE = ("/etc/resolv.conf", "/etc/hosts")
_NAMESPACE_ADVICE = """\
bubblewrap needs unprivileged user namespaces, and this host refuses them. What mends it:
  Ubuntu 23.10, 24.04 and later:
    sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
    or export MULTI_LCB_BWRAP=/usr/bin/bwrap, if that is 0.7 or later and an AppArmor profile grants it userns
  other distributions:
    sudo sysctl user.max_user_namespaces=15000, and on Debian kernel.unprivileged_userns_clone=1
  inside Docker, give `docker run` all of these, and on Ubuntu 24.04 set the sysctl above on the host too:
    --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
  without user namespaces:
    use --sandbox podman or --sandbox docker"""
_VERSION_ADVICE = "The judge needs bubblewrap 0.7 or later. Unset MULTI_LCB_BWRAP to use the pinned one."
_CGROUP_ADVICE = (
    "for a cgroup, start the judge by `systemd-run --user --scope -p Delegate=yes multi-lcb ...`, "
    "or name a delegated one in MULTI_LCB_CGROUP"
)


class Bubblewrap:
    def __init__(self) -> None:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise HarnessError("bubblewrap needs Linux on x86-64: use --sandbox podman or --sandbox docker")
        self._toolchains = cache_folder() / "toolchains"
        self._shared = self._toolchains / f"base-{base.digest()[:16]}"
        chosen = os.environ.get("MULTI_LCB_BWRAP")
        if chosen and not shutil.which(chosen):
            raise HarnessError(f"MULTI_LCB_BWRAP is {chosen}, which cannot be run. {_VERSION_ADVICE}")
        self._bwrap = (chosen and shutil.which(chosen)) or str(self._shared / "base" / "bin" / "bwrap")

    def install(self, toolchain: Toolchain) -> list[Installation]:
        root = toolchain.install_root()
        shared = Installation.ensure(self._shared, self._install_shared)
        install_own = partial(self._install_toolchain, toolchain.conda_part)
        own = Installation.ensure(self._folder(toolchain), install_own)
        try:
            return [shared, own, *root, *(Installation(addition.home) for addition in toolchain.additions)]
        except FileNotFoundError as error:
            raise HarnessError(f"{error.filename} is gone: the next command installs it again") from None

    def has_installed(self, toolchain: Toolchain) -> bool:
        return all(map(Installation.exists, (self._shared, self._folder(toolchain))))

    def run_online(self, toolchain: Toolchain, work: Installing) -> subprocess.CompletedProcess[str]:
        """Run a command in the only container that has the network. It cannot change the toolchain."""
        scratch = work.box.with_name("tmp")  # on disk, as a download may not fit in a program's /tmp
        scratch.mkdir()
        mounts = _mounts(self._folder(toolchain), toolchain.root)
        mounts |= {name: Path(name) for name in _NAME_SERVICE if Path(name).exists()}
        writable = {work.folder: work.out, "/box": work.box, "/tmp": scratch}
        launch = self._sandbox(toolchain.root, mounts, "--ro-bind", writable)
        launch.remove("--clearenv")
        launch += ["--share-net", "--new-session", "--die-with-parent", layout.ENV, *work.command]
        return base.call(launch, {**layout.ENVIRONMENT, **work.private})

    def start(self, toolchain: Toolchain, ceiling_mb: int) -> Container:
        mounts = _mounts(self._folder(toolchain), toolchain.root)
        mounts |= {layout.SUPERVISOR: self._shared / "prepared/supervisor"}
        mounts |= {addition.folder: addition.files for addition in toolchain.additions}
        try:
            container = Container(
                [*self._sandbox(toolchain.root, mounts, "--ro-bind"), "--as-pid-1", layout.SUPERVISOR],
                cgroup=Cgroup.create(ceiling_mb, policy.KERNEL_THREADS),
                user_threads=policy.KERNEL_THREADS if _counts_processes_by_namespace() else 0,
            )
        except (HarnessError, OSError) as error:
            raise self._advise(str(error), _if_damaged(self._folder(toolchain))) from None
        if not container.filtered:
            container.close()
            raise HarnessError("this host has no seccomp filters: use --sandbox podman or --sandbox docker")
        return container

    def backstop_advice(self) -> str:
        return _CGROUP_ADVICE

    def _folder(self, toolchain: Toolchain) -> Path:
        return self._toolchains / f"{toolchain.runtime.name}-{toolchain.conda_part.install_digest[:16]}"

    def _install_shared(self, folder: Path) -> None:
        base.unpack_base(folder / "base")
        base.unpack_supervisor_sources(folder)
        (folder / "passwd").write_text(layout.PASSWD)
        self._set_up(folder, None, base.BUILD_SUPERVISOR, {})
        shutil.rmtree(folder / "toolchain")

    def _install_toolchain(self, toolchain: Toolchain, folder: Path) -> None:
        toolchain.unpack(folder)
        log.info("Preparing %s", toolchain.runtime.title)
        if toolchain.runtime.setup:
            self._set_up(folder, toolchain.root, toolchain.runtime.setup, toolchain.setup_environment)

    def _set_up(
        self, folder: Path, root: Root | None, command: Sequence[str], environment: Mapping[str, str]
    ) -> None:
        """Run a runtime's own set-up script: the only command that may write to a toolchain."""
        variables = [f"{name}={value}" for name, value in {**layout.ENVIRONMENT, **environment}.items()]
        launch = self._sandbox(root, _mounts(folder, root), "--bind")
        launch += ["--die-with-parent", layout.ENV, *variables]
        done = subprocess.run([*launch, *command], stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")[-4000:].strip()
            advice = root.advice if root else _if_damaged(folder)
            raise self._advise(f"setting up {folder.name} failed: {said}", advice)

    def _sandbox(
        self,
        root: Root | None,
        mounts: Mapping[str, Path],
        bind: str,
        writable: Mapping[str, Path] | None = None,
    ) -> list[str]:
        words = [self._bwrap, "--unshare-all", "--unshare-user", "--uid", str(layout.USER)]
        words += ["--gid", str(layout.USER), "--cap-drop", "ALL", "--clearenv", "--hostname", "judge"]
        writable = writable or {}
        if root:
            mounts, writable = _behind_links(root.tree, mounts), _behind_links(root.tree, writable)
            words += _root_around(root.tree, Path("/"), {*map(Path, [*mounts, *writable])})
        else:
            words += ["--ro-bind", str(self._shared / "base"), layout.BASE]
            words += ["--ro-bind", str(self._shared / "passwd"), "/etc/passwd"]
            for link, target in layout.LINKS.items():
                words += ["--symlink", target, link]
        for inside, outside in mounts.items():
            words += [bind, str(outside), inside]
        words += ["--proc", "/proc", "--dev", "/dev"]
        for folder in layout.SCRATCH_FOLDERS:
            words += ["--size", str(policy.SCRATCH_MB << 20), "--tmpfs", folder]
        for inside, outside in writable.items():
            words += ["--bind", str(outside), inside]
        for folder in ("/proc", "/dev", "/"):
            words += ["--remount-ro", folder]
        return [*words, "--chdir", "/box"]

    @staticmethod
    def _advise(message: str, otherwise: str) -> HarnessError:
        if "bwrap: Unknown option" in message:
            return HarnessError(f"{message}\n{_VERSION_ADVICE}")
        if re.search(r"bwrap: .*(namespace|uid map|Operation not permitted|Permission denied)", message):
            return HarnessError(f"{message}\n{_NAMESPACE_ADVICE}")
        return HarnessError(f"{message}\n{otherwise}")


def _if_damaged(folder: Path) -> str:
    return f"If its files are damaged, delete {folder}. The next command then reinstalls it."


def _mounts(folder: Path, root: Root | None) -> dict[str, Path]:
    own = [layout.SUPPORT, layout.PREPARED]
    return {inside: folder / Path(inside).name for inside in (own if root else [layout.TOOLCHAIN, *own])}


def _behind_links(tree: Tree, mounts: Mapping[str, Path]) -> dict[str, Path]:
    """Move each mount to where the root's links lead. bubblewrap would follow them on the host."""
    return {
        f"/{tree.resolve(inside).relative_to(tree.folder)}": outside for inside, outside in mounts.items()
    }


def _root_around(tree: Tree, folder: Path, mount_points: set[Path]) -> Iterator[str]:
    """Yield the options that mount a root's folder entry by entry, which leaves room for other mounts."""
    for outside in sorted(tree.resolve(str(folder)).iterdir()):
        inside = folder / outside.name
        if inside in mount_points:
            continue
        if outside.is_symlink():
            yield from ("--symlink", str(outside.readlink()), str(inside))
        elif outside.is_dir() and any(inside in point.parents for point in mount_points):
            yield from _root_around(tree, inside, mount_points)
        else:
            yield from ("--ro-bind", str(outside), str(inside))


def _counts_processes_by_namespace() -> bool:
    """Whether the kernel's limit of processes counts only those in the container.

    Before Linux 5.14, RLIMIT_NPROC also counts the user's processes outside. Root is exempt.
    """
    kernel = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    return kernel >= (5, 14) and os.getuid() != 0
