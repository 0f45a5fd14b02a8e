"""Podman or Docker, for hosts without user namespaces. An image holds what bubblewrap would mount."""

import logging
import os
import resource
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from filelock import FileLock

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox import base
from multi_lcb.judge.sandbox.container import Container
from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.toolchain import Installing, Toolchain
from multi_lcb.support.errors import HarnessError
from multi_lcb.support.files import sha256_json
from multi_lcb.support.resources import cache_folder
from multi_lcb.support.templates import load_template

log = logging.getLogger(__name__)

_TEMPLATE = Path(__file__).with_name("Containerfile.j2")
_MOST_USER_THREADS = 32768


class Oci:
    def __init__(self, engine: str) -> None:
        if not shutil.which(engine):
            raise HarnessError(f"{engine} is not on PATH: install it, or choose another --sandbox")
        self._engine = engine
        self._machine = ["--platform", "linux/amd64", *_ulimits(engine)]
        self._always = [*self._machine, "--network", "none"]
        self._warned = False

    def install(self, toolchain: Toolchain) -> list[Installation]:
        toolchain.install_root()
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / f"image-{toolchain.runtime.name}.lock"):
            if not self._has_image(image_name(toolchain.conda_part)):
                self.build_image(toolchain.conda_part)
            if toolchain.additions and not self._has_image(image_name(toolchain)):
                self._build(image_name(toolchain), partial(_write_additions, toolchain))
        return []  # an image cannot be changed

    def has_installed(self, toolchain: Toolchain) -> bool:
        return self._has_image(image_name(toolchain))

    def build_image(self, toolchain: Toolchain, base_image: str = "scratch") -> str:
        """Build the image of a toolchain, and return its name.

        The default base is empty, so that nothing is pulled. Another must bring glibc 2.28 or later.
        A toolchain that is a root file system is its own base.
        """
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "supervisor-image.lock"):
            if not self._has_image(_supervisor_image()):
                self._build(_supervisor_image(), _write_supervisor_context)
        plain = toolchain.conda_part
        self._build(image_name(plain), partial(_write_context, plain, base_image))
        if toolchain.additions:
            self._build(image_name(toolchain), partial(_write_additions, toolchain))
        return image_name(toolchain)

    def run_online(self, toolchain: Toolchain, work: Installing) -> subprocess.CompletedProcess[str]:
        """Run a command in the only container that has the network.

        Files are copied, as the engine may be on another machine.
        """
        name = f"multi-lcb-installing-{uuid.uuid4().hex[:12]}"
        create = ["create", "--name", name, "--pull", "never", *self._machine, "--network", "host"]
        create += ["--security-opt", "no-new-privileges", "--entrypoint", layout.ENV]
        create += [word for variable in work.private for word in ("--env", variable)]
        steps = [
            [*create, image_name(toolchain), *work.command],
            ["cp", f"{work.box}/.", f"{name}:/box"],
            ["start", "--attach", name],
            ["cp", f"{name}:{work.folder}/.", str(work.out)],
        ]
        try:
            for words in steps:
                if (done := self._call(*words, variables=work.private)).returncode:
                    break
            return done
        finally:
            self._call("rm", "--force", name)

    def _has_image(self, name: str) -> bool:
        return self._call("image", "inspect", name).returncode == 0

    def _build(self, name: str, write_context: Callable[[Path], None]) -> None:
        # Beside the package cache, so that the build context is hard links.
        with tempfile.TemporaryDirectory(prefix="image-", dir=cache_folder()) as context:
            write_context(Path(context))
            log.info("Building the image %s", name)
            built = self._call(
                "build", *self._always, "--tag", name, "--file", f"{context}/Containerfile", context
            )
        if built.returncode:
            raise HarnessError(f"{self._engine} could not build {name}: {built.stdout[-3000:].strip()}")

    def start(self, toolchain: Toolchain, ceiling_mb: int) -> Container:
        memory = f"{ceiling_mb}m"
        words = [self._engine, "run", "--rm", "--interactive", "--pull", "never", "--log-driver", "none"]
        words += [
            *self._always,
            "--read-only",
            "--user",
            f"{layout.USER}:{layout.USER}",
            "--hostname",
            "judge",
        ]
        words += ["--cap-drop", "ALL", "--security-opt", "no-new-privileges"]
        words += ["--memory", memory, "--memory-swap", memory, "--pids-limit", str(policy.KERNEL_THREADS)]
        if self._engine == "podman":
            # Or podman adds a writable /run and /var/tmp, which the supervisor would not empty.
            words += ["--read-only-tmpfs=false"]
        for folder in layout.SCRATCH_FOLDERS:
            words += ["--tmpfs", f"{folder}:rw,exec,mode=1777,size={policy.SCRATCH_MB}m"]
        # When the kernel ends a program for its memory, podman leaves a file `oom` where it was started.
        container = Container([*words, image_name(toolchain)], cwd=cache_folder())
        if not container.filtered and not self._warned:
            self._warned = True
            log.warning(
                "%s gives no system call filter, as where x86-64 is emulated. Each test gets a new "
                "container, and emulation makes the time limit harder: see --time-limit.",
                self._engine,
            )
        return container

    def backstop_advice(self) -> str:
        return f"without root, {self._engine} needs cgroup v2, with memory and pids delegated to the user"

    def _call(
        self, *words: str, variables: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return base.call([self._engine, *words], {**os.environ, **(variables or {})})


def _ulimits(engine: str) -> list[str]:
    """Return the options that set a container's resource limits.

    An engine's own defaults can exceed the hard limits of the host that it runs on.
    """
    files = ["--ulimit", "nofile=1024:1024"]
    if engine != "podman":
        return files
    # This counts a user's threads in all containers together, so it must be roomy. --pids-limit is for one.
    hard = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    threads = _MOST_USER_THREADS if hard == resource.RLIM_INFINITY else min(hard, _MOST_USER_THREADS)
    return [*files, "--ulimit", f"nproc={threads}:{threads}"]


def image_name(toolchain: Toolchain) -> str:
    content = sha256_json([toolchain.install_digest, base.digest(), _TEMPLATE.read_text()])
    return f"localhost/multi-lcb-{toolchain.runtime.name}:{content[:16]}"


def _supervisor_image() -> str:
    """Name the image that holds only the supervisor. It is linked statically, so it runs in any root."""
    return f"localhost/multi-lcb.supervisor:{sha256_json([base.digest(), _TEMPLATE.read_text()])[:16]}"


def _write_additions(toolchain: Toolchain, context: Path) -> None:
    lines = [f"FROM {image_name(toolchain.conda_part)}"]
    for number, addition in enumerate(toolchain.additions):
        shutil.copytree(addition.files, context / f"addition-{number}", symlinks=True)
        lines.append(f"COPY addition-{number} {addition.folder}")
    (context / "Containerfile").write_text("\n".join(lines) + "\n")


def _write_supervisor_context(context: Path) -> None:
    _write_base(context)
    base.unpack_supervisor_sources(context / "supervisor")
    _write_containerfile(context, "supervisor", base_image="scratch", command=base.BUILD_SUPERVISOR)


def _write_context(toolchain: Toolchain, base_image: str, context: Path) -> None:
    toolchain.unpack(context)
    variables = [f"{name}={value}" for name, value in toolchain.setup_environment.items()]
    setup = [layout.ENV, *variables, *toolchain.runtime.setup] if toolchain.runtime.setup else None
    if toolchain.root is None:
        _write_base(context)
        _write_containerfile(context, "packages", base_image=base_image, command=setup)
        return
    if damage := toolchain.root.install().damage():
        raise HarnessError(damage)
    shutil.copytree(toolchain.root.tree.folder, context / "root", symlinks=True, copy_function=os.link)
    for name in ("box", "io", "tmp"):
        (context / "root" / name).mkdir()
        (context / "root" / name).chmod(0o1777)
    _write_containerfile(context, "root", base_image="scratch", command=setup)


def _write_base(context: Path) -> None:
    base.unpack_base(context / "base")
    skeleton = context / "skeleton"
    for folder in ("etc", "tmp", "usr/lib"):
        (skeleton / folder).mkdir(parents=True)
    (skeleton / "etc" / "passwd").write_text(layout.PASSWD)
    for link, target in layout.LINKS.items():
        (skeleton / link.lstrip("/")).symlink_to(target)


def _write_containerfile(context: Path, kind: str, base_image: str, command: Sequence[str] | None) -> None:
    text = load_template(_TEMPLATE).render(
        layout=layout, kind=kind, base_image=base_image, command=command, supervisor=_supervisor_image()
    )
    (context / "Containerfile").write_text(text)
