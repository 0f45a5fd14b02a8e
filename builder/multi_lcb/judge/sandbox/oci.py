"""Podman or Docker, for hosts without user namespaces. An image holds what bubblewrap would mount."""

import logging
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock

from multi_lcb.errors import HarnessError
from multi_lcb.files import sha256_json
from multi_lcb.judge import policy
from multi_lcb.judge.sandbox import base
from multi_lcb.judge.sandbox.container import Container
from multi_lcb.judge.sandbox.installation import Installation
from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.resources import cache_folder
from multi_lcb.templates import load_template

log = logging.getLogger(__name__)

_TEMPLATE = Path(__file__).with_name("Containerfile.j2")
_MOST_USER_THREADS = 32768


class Oci:
    def __init__(self, engine: str) -> None:
        if not shutil.which(engine):
            raise HarnessError(f"{engine} is not on PATH: install it, or choose another --sandbox")
        self._engine = engine
        self._always = ["--platform", "linux/amd64", "--network", "none", *_ulimits(engine)]
        self._warned = False

    def install(self, toolchain: Toolchain) -> list[Installation]:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / f"image-{toolchain.runtime.name}.lock"):
            if self._call("image", "inspect", image_name(toolchain)).returncode:
                self.build_image(toolchain)
        return []  # an image cannot be changed

    def build_image(self, toolchain: Toolchain, base_image: str = "scratch") -> str:
        """The default base is empty, so that nothing is pulled. Another must bring glibc 2.28 or later."""
        cache_folder().mkdir(parents=True, exist_ok=True)
        # Beside the package cache, so that the build context is hard links.
        with tempfile.TemporaryDirectory(prefix="image-", dir=cache_folder()) as context:
            _write_context(Path(context), toolchain, base_image)
            name = image_name(toolchain)
            log.info("Building the image %s", name)
            built = self._call(
                "build", *self._always, "--tag", name, "--file", f"{context}/Containerfile", context
            )
        if built.returncode:
            raise HarnessError(f"{self._engine} could not build {name}: {built.stdout[-3000:].strip()}")
        return name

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

    def _call(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self._engine, *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )


def _ulimits(engine: str) -> list[str]:
    """An engine's own defaults can exceed the hard limits of the host that it runs on."""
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


def _write_context(context: Path, toolchain: Toolchain, base_image: str) -> None:
    base.unpack_base(context / "base")
    base.unpack_supervisor_sources(context / "supervisor")
    toolchain.unpack(context)

    skeleton = context / "skeleton"
    for folder in ("etc", "tmp", "usr/lib"):
        (skeleton / folder).mkdir(parents=True)
    (skeleton / "etc" / "passwd").write_text(layout.PASSWD)
    for link, target in layout.LINKS.items():
        (skeleton / link.lstrip("/")).symlink_to(target)

    variables = [f"{name}={value}" for name, value in toolchain.setup_environment.items()]
    setup = ["env", *variables, *toolchain.runtime.setup] if toolchain.runtime.setup else None
    text = load_template(_TEMPLATE).render(
        layout=layout, base_image=base_image, build_supervisor=base.BUILD_SUPERVISOR, setup=setup
    )
    (context / "Containerfile").write_text(text)
