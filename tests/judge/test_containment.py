"""What a program cannot reach or leave behind, in every back end. The targets are this test's own."""

import errno
import json
import signal
import socket
import subprocess
import sys
import uuid
from pathlib import Path

import psutil
import pytest

from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits
from tests.support.commands import wait_until
from tests.support.judging import ADDITION, open_judging, problem
from tests.support.shared import ROOT

NOTHING = problem(("", "nothing"))


@pytest.fixture
def printed(judging_in, mode):
    """Runs Python, and returns what it printed."""

    def run(source):
        judgement = judging_in("python", mode).submit(NOTHING.job("python", source)).result()
        assert judgement.verdict == "wrong_answer", judgement
        return judgement.failure.actual.strip()

    return run


def attempts(*statements):
    """A program that prints the statements that did not raise an OSError."""
    return f"""
import os, resource, socket
for statement in {statements!r}:
    try:
        exec(statement)
    except OSError:
        continue
    print(statement)
"""


def processes_with(marker):
    return [each for each in psutil.process_iter(["cmdline"]) if marker in (each.info["cmdline"] or ())]


def test_the_users_files_and_environment_are_not_there(printed, tmp_path):
    (tmp_path / "dataset").write_text("answers")
    paths = [tmp_path / "dataset", Path.home() / ".cache", ROOT / "pyproject.toml"]

    assert (
        printed(attempts("os.stat('/box')", *(f"os.stat('{path}')" for path in paths))) == "os.stat('/box')"
    )
    assert "HF_HOME" not in printed("import os; print(*os.environ)")


def test_the_expected_output_never_enters(judging_in, mode):
    search = """
import pathlib
files = [p for folder in ('/box', '/io', '/tmp') for p in pathlib.Path(folder).rglob('*') if p.is_file()]
print(*sorted(p.name for p in files if b'marker'.upper() in p.read_bytes()))
"""
    task = problem(("MARKER in", "MARKER out"))

    judgement = judging_in("python", mode).submit(task.job("python", search)).result()

    assert judgement.failure.actual == "stdin\n"


def test_a_listener_on_loopback_is_out_of_reach(printed):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)

        assert printed(attempts(f"socket.create_connection({listener.getsockname()}, 2)")) == ""
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_only_the_scratch_folders_are_writable(printed):
    folders = [
        "/",
        "/dev",
        "/etc",
        "/opt/base",
        "/opt/prepared",
        "/opt/toolchain/lib",
        "/run",
        "/var/tmp",
        "/tmp",
    ]

    assert printed(attempts(*(f"open('{folder}/new', 'w')" for folder in folders))) == "open('/tmp/new', 'w')"


def test_nothing_of_one_program_is_left_for_the_next(printed):
    marker = uuid.uuid4().hex
    printed(f"""
import json, os, subprocess, sys
for folder in ('/box', '/io', '/tmp', '/dev/shm'):
    open(folder + '/left', 'w').close()
json.left = True
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)', '{marker}'], start_new_session=True)
""")
    assert not processes_with(marker)

    look = "import glob, json; print(glob.glob('/*/left') + glob.glob('/dev/shm/*'), hasattr(json, 'left'))"
    assert printed(look) == "[] False"


def test_a_folder_that_cannot_be_emptied_ends_its_container(printed):
    printed("import os\nos.chdir('/tmp')\nfor _ in range(200):\n    os.mkdir('d')\n    os.chdir('d')")

    assert printed("import os; print(os.listdir('/tmp'))") == "[]"


def test_the_parent_process_cannot_be_changed_and_ending_it_changes_no_verdict(printed):
    parent = "os.getppid()"
    changes = [f"open(f'/proc/{{{parent}}}/mem', 'r+b')", f"resource.prlimit({parent}, 0, (1, 1))"]

    assert printed(attempts(*changes)) == ""
    assert printed(f"import os; os.kill({parent}, 9); print('fine')") == "fine"


def test_a_compiler_sees_no_host_file_and_is_stopped_when_it_hangs(judging_in, mode, tmp_path):
    (tmp_path / "secret.h").write_text("int main() {}")
    judging = judging_in("cpp", mode)
    included = judging.submit(ADDITION.job("cpp", f'#include "{tmp_path}/secret.h"')).result()
    assert (included.verdict, "No such file" in included.detail) == ("compile_error", True)

    endless = "#if __INCLUDE_LEVEL__ < 40\n#include __FILE__\n#include __FILE__\n#endif\n"
    hung = judging_in("cpp", mode, Limits(compile_seconds=1)).submit(ADDITION.job("cpp", endless)).result()
    assert (hung.verdict, "more than 1 s of CPU time" in hung.detail) == ("compile_error", True)


def test_a_program_that_the_host_kills_is_run_again(judging_in, mode):
    marker = uuid.uuid4().hex
    sleeper = f"['python', '-c', 'import time; time.sleep(2)', '{marker}']"
    job = problem(("", "")).job("python", f"import os; os.execvp('python', {sleeper})")

    future = judging_in("python", mode).submit(job)
    wait_until(lambda: processes_with(marker))
    processes_with(marker)[0].kill()

    assert future.result().passed


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_judge(judging_in, mode, ending):
    judging_in("python", mode)
    marker = uuid.uuid4().hex
    program = f"import os; os.execvp('python', ['python', '-c', 'import time; time.sleep(600)', '{marker}'])"
    script = f"""
from tests.support.judging import open_judging
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits
from tests.support.judging import ADDITION
settings = JudgeSettings(Limits(600), {"podman" if mode == "podman" else "bubblewrap"!r}, {mode == "cold"})
with open_judging(settings, ["python"]) as judging:
    judging.submit(ADDITION.job("python", {program!r})).result()
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stderr=subprocess.DEVNULL) as judge:
        wait_until(lambda: processes_with(marker))
        started = psutil.Process(judge.pid).children(recursive=True)
        judge.send_signal(ending)

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_until(lambda: not processes_with(marker) and not any(map(alive, started)))


def test_an_engine_without_system_call_filters_warns_and_reuses_no_container(
    judging_in, tmp_path, monkeypatch, caplog
):
    judging_in("python", "podman")
    # What QEMU and Rosetta answer to prctl(PR_SET_SECCOMP).
    refusal = {"names": ["prctl"], "action": "SCMP_ACT_ERRNO", "errnoRet": errno.EINVAL}
    refusal["args"] = [{"index": 0, "value": 22, "op": "SCMP_CMP_EQ"}]
    (tmp_path / "profile").write_text(json.dumps({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [refusal]}))
    (tmp_path / "podman.conf").write_text(f'[containers]\nseccomp_profile = "{tmp_path}/profile"\n')
    monkeypatch.setenv("CONTAINERS_CONF", str(tmp_path / "podman.conf"))
    first_message_queue = "import ctypes; print(ctypes.CDLL(None).msgget(0, 0o1600))"

    with open_judging(JudgeSettings(sandbox="podman", cache=False), ["python"]) as judging:
        judgement = judging.submit(problem(("", "0"), ("", "0")).job("python", first_message_queue)).result()

    assert judgement.passed, judgement
    assert caplog.text.count("no system call filter") == 1


# A program that defines Helper, and one that uses it without defining it.
WITH_AND_WITHOUT_HELPER = {
    "java": ("class Helper {}\n", "class Main { public static void main(String[] a) { new Helper(); } }"),
    "kotlin": ("class Helper\n", "fun main() { Helper() }"),
    "scala": ("class Helper\n", "object Main { def main(a: Array[String]): Unit = new Helper }"),
    "csharp": ("class Helper {}\n", "class P { static void Main() { new Helper(); } }"),
}


BUILDERS = {
    "java": "JavaBuild.java",
    "kotlin": "KotlinBuild.java",
    "scala": "ScalaBuild.java",
    "csharp": "Build.cs",
}


def resident_compilers(language):
    mine = set(psutil.Process().children(recursive=True)) & set(processes_with("serve"))
    return {each for each in mine if Path(f"/proc/{each.pid}/root/opt/support", BUILDERS[language]).exists()}


def verdicts_with_and_without_helper(judging, language):
    helper, user = WITH_AND_WITHOUT_HELPER[language]
    jobs = [problem(("", "")).job(language, source) for source in (helper + user, user)]
    return [judging.submit(job).result().verdict for job in jobs]


@pytest.mark.parametrize("language", WITH_AND_WITHOUT_HELPER)
def test_a_resident_compiler_forgets_each_program(judging_in, language):
    assert verdicts_with_and_without_helper(judging_in(language), language) == ["accepted", "compile_error"]
    assert len(resident_compilers(language)) == 1


# Kotlin's and Scala's are started as Java's is, and take ten seconds to warm up again.
@pytest.mark.parametrize("language", ["java", "csharp"])
def test_a_resident_compiler_is_started_again_when_killed(judging_in, language):
    verdicts_with_and_without_helper(judging_in(language), language)
    (first,) = resident_compilers(language)

    first.kill()

    assert verdicts_with_and_without_helper(judging_in(language), language) == ["accepted", "compile_error"]
    assert len(resident_compilers(language) - {first}) == 1
