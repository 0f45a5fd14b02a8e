"""Podman or Docker, for hosts without user namespaces. An image holds what bubblewrap would mount."""

import logging
import os
import resource
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Mapping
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
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / f"image-{toolchain.runtime.name}.lock"):
            if not self._has_image(toolchain.conda_part):
                self.build_image(toolchain.conda_part)
            if toolchain.additions and not self._has_image(toolchain):
                self._build(toolchain, partial(_write_additions, toolchain))
        return []  # an image cannot be changed

    def build_image(self, toolchain: Toolchain, base_image: str = "scratch") -> str:
        """Build the image of a toolchain, and return its name.

        The default base is empty, so that nothing is pulled. Another must bring glibc 2.28 or later.
        """
        plain = toolchain.conda_part
        name = self._build(plain, partial(_write_context, plain, base_image))
        return self._build(toolchain, partial(_write_additions, toolchain)) if toolchain.additions else name

    def run_online(self, toolchain: Toolchain, work: Installing) -> subprocess.CompletedProcess[str]:
        """Run a command in the only container that has the network.

        Files are copied, as the engine may be on another machine.
        """
        name = f"multi-lcb-installing-{uuid.uuid4().hex[:12]}"
        create = ["create", "--name", name, "--pull", "never", *self._machine, "--network", "host"]
        create += ["--security-opt", "no-new-privileges", "--entrypoint", "/bin/env"]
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

    def _has_image(self, toolchain: Toolchain) -> bool:
        return self._call("image", "inspect", image_name(toolchain)).returncode == 0

    def _build(self, toolchain: Toolchain, write_context: Callable[[Path], None]) -> str:
        cache_folder().mkdir(parents=True, exist_ok=True)
        # Beside the package cache, so that the build context is hard links.
        with tempfile.TemporaryDirectory(prefix="image-", dir=cache_folder()) as context:
            write_context(Path(context))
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


def _write_additions(toolchain: Toolchain, context: Path) -> None:
    lines = [f"FROM {image_name(toolchain.conda_part)}"]
    for addition in toolchain.additions:
        shutil.copytree(addition.files, context / addition.source, symlinks=True)
        lines.append(f"COPY {addition.source} {addition.manager.folder}")
    (context / "Containerfile").write_text("\n".join(lines) + "\n")


def _write_context(toolchain: Toolchain, base_image: str, context: Path) -> None:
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
