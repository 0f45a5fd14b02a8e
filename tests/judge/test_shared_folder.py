"""What a suite and its program share, and what they do not."""

import shutil

import pytest

from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from tests.judge.test_scripts import job
from tests.support.judging import RUNTIMES, in_language

IMPORTS = "import os, pathlib, shutil, stat, subprocess, sys, tempfile\nfrom pathlib import Path\n"
OBEDIENT = IMPORTS + "exec(sys.stdin.read())"


def suite_of(body):
    """Its `run` has the program execute some Python, and returns what that prints."""
    return f"""{IMPORTS}
def test_cases(runner):
    def run(code):
        printed, status = runner(code)
        assert status == 0
        return printed.strip()
{body}"""


@pytest.fixture
def judge(judging_in, mode):
    return lambda body: judging_in("python", mode).submit(job(suite_of(body), OBEDIENT)).result()


@pytest.fixture
def judge_warm(judging_in):
    return lambda body: judging_in("python").submit(job(suite_of(body), OBEDIENT)).result()


def test_each_sees_what_the_other_did_to_files_folders_and_links(judge):
    result = judge("""
    folder = Path(tempfile.mkdtemp())
    assert run("print(os.listdir())") == "[]" and os.listdir() == []
    for name in ("main.py", "main.code", " odd\\n\\udcff name", "gone", "becomes a folder"):
        Path(name).write_bytes(b"\\0\\xff")
    (folder / "empty").mkdir()
    (folder / "link").symlink_to(Path("main.py").resolve())
    (folder / "outside").symlink_to("/etc/passwd")
    os.utime("main.py", ns=(5, 1234567890123456789))
    os.utime(folder / "empty", (7, 8))

    assert run("print(ascii(os.listdir()))") == ascii(os.listdir())
    assert run(f"print(open('{folder}/link', 'rb').read())") == repr(b"\\0\\xff")
    assert run("print(os.stat('main.py').st_mtime_ns)") == "1234567890123456789"
    assert run(f"print(os.stat('{folder}/empty').st_mtime)") == "8.0"
    run(f"os.remove('gone'); os.rename('main.py', '{folder}/empty/moved'); os.symlink('main.code', 'new')")
    run("os.remove('becomes a folder'); os.makedirs('becomes a folder/inner'); os.utime('main.code', (1, 2))")

    assert not Path("gone").exists() and not Path("main.py").exists()
    assert Path("becomes a folder/inner").is_dir()
    assert (folder / "empty/moved").stat().st_mtime_ns == 1234567890123456789
    assert (os.readlink("new"), os.stat("new").st_mtime) == ("main.code", 2)
    assert os.readlink(folder / "outside") == "/etc/passwd"
    shutil.rmtree(folder)
    assert run(f"print(os.path.exists('{folder}'))") == "False"
""")

    assert result.passed, result


def test_permissions_are_set_kept_and_enforced(judge):
    result = judge("""
    Path("tool").write_text("#!/bin/sh\\necho ran")
    os.chmod("tool", 0o755)
    os.mkdir("closed")
    Path("closed/file").write_text("kept")
    os.chmod("closed/file", 0)
    os.chmod("closed", 0)

    assert run("os.system('./tool'); print(os.access('closed', os.R_OK))") == "ran\\nFalse"
    run("shutil.copy('tool', 'copy'); os.system('chmod 500 closed'); os.fchmod(os.open('tool', 0), 0o400)")

    modes = [stat.S_IMODE(os.stat(name).st_mode) for name in ("copy", "tool", "closed", "closed/file")]
    assert modes == [0o755, 0o400, 0o500, 0]
    assert run("os.chmod('closed/file', 0o600); print(open('closed/file').read())") == "kept"
    assert runner("os.chmod('missing', 0o600)")[1] == 1
""")

    assert result.passed, result


def test_no_mode_changes_outside_the_shared_folder(judge):
    result = judge("""
    run("open('/dev/shm/own', 'w'); os.symlink('/dev/shm/own', 'link');"
        "os.chmod('link', 0o600); assert os.stat('link').st_mode & 0o777 == 0o644;"
        "before = os.stat('/tmp').st_mode; os.chmod('/tmp', 0o700); assert os.stat('/tmp').st_mode == before")
""")

    assert result.passed, result


def test_the_program_inherits_the_suites_folder_and_variables(judge_warm):
    result = judge_warm("""
    first = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(COLOUR="red", PATH=folder)
        assert run("open('made', 'w'); print(os.getcwd(), os.environ['COLOUR'])") == f"{folder} red"
        assert os.listdir() == ["made"]
    assert run("print(os.getcwd())") == first
""")

    assert result.passed, result


def test_the_suite_keeps_its_open_files_and_its_processes(judge_warm):
    result = judge_warm("""
    child = subprocess.Popen(["sleep", "60"])
    with tempfile.NamedTemporaryFile("w+") as file:
        print("suite", file=file, flush=True)
        run(f"print('program', file=open('{file.name}', 'a'), flush=True)")
        assert file.read() == "program\\n" and child.poll() is None
""")

    assert result.passed, result


def test_nothing_is_left_for_the_next_program(judge):
    body = """
    assert run("print(os.listdir('/tmp'), os.listdir())") == "['work'] []"
    run("os.mkdir('/tmp/left'); open('left', 'w')")
"""

    assert [judge(body).verdict for _ in range(2)] == ["accepted", "accepted"]


def test_the_program_reaches_neither_the_suite_nor_the_host(judge, tmp_path):
    (tmp_path / "own").write_text("host")
    result = judge(f"""
    assert run("print(sorted(os.listdir('/box')), os.listdir('/tmp'))") == "['main.code', 'main.py'] ['work']"
    run("os.symlink('/box/host.py', 'plain'); os.symlink('..', 'up'); os.symlink('up/../io/stdin', 'round');"
        "os.symlink('{tmp_path}/own', 'host'); os.symlink('loop', 'loop'); os.mkfifo('pipe')")
    assert set(os.listdir()) - {{"host"}} == {{"up"}} and not os.path.exists("host")
""")

    assert result.passed, result


def test_a_module_that_the_program_writes_is_not_imported(judge_warm):
    result = judge_warm("""
    run("Path('colorsys.py').write_text('raise SystemExit(3)')")
    sys.path[:0] = ["", os.getcwd()]
    import colorsys
    subprocess.run([sys.executable, "-c", "import colorsys"], check=True)
""")

    assert result.passed, result


TOO_MUCH = "open('large', 'w').truncate(65 << 20)"


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (f"{TOO_MUCH}; run('')", "harness_error"),
        (f"run(''); {TOO_MUCH}; run('')", "harness_error"),
        (f"run(''); {TOO_MUCH}", "accepted"),
        ("open('large', 'w').truncate(63 << 20); run('')", "accepted"),
        ("""run("for name in 'ab': open(name, 'w').truncate(33 << 20)")""", "output_limit"),
        ("""run("for name in range(17000): os.mkdir(str(name))")""", "output_limit"),
        ("""run("os.makedirs('d/' * 70)")""", "output_limit"),
        (f"""run("Path('archive').write_text('small')"); {TOO_MUCH}; run('')""", "output_limit"),
    ],
)
def test_the_limit_of_what_is_shared_counts_against_whoever_passed_it(judge_warm, body, verdict):
    result = judge_warm(f"    {body}")

    assert result.verdict == verdict, result
    assert result.passed or "64 MB" in result.detail


# Languages that are started alike, such as those of the JVM, are tried by the first of them.
WAYS_TO_START = {tuple(runtime.run.command): runtime for runtime in reversed(list(RUNTIMES))}


@pytest.mark.parametrize("runtime", [in_language(runtime) for runtime in WAYS_TO_START.values()])
def test_every_language_starts_in_the_shared_folder_whatever_it_holds(judging_in, runtime):
    names = [runtime.source, "main", "main.js", "Main.class", "Main.dll", "entry.options"]
    suite = f"""
import os
def test_cases(runner):
    for name in {names}:
        open(name, "w").write("junk")
    assert runner("20 22\\n")[0].split() == ["42"]
    assert set(os.listdir()) == set({names})
"""
    result = judging_in(runtime.name).submit(job(suite, runtime.program("selftest"), runtime.name)).result()

    assert result.passed, result


def test_a_php_program_may_still_have_its_own_readline(judging_in):
    program = "<?php function readLine() { return file_get_contents('given'); } echo readLine();"
    suite = suite_of("    Path('given').write_text('text'); assert run('') == 'text'")

    assert judging_in("php").submit(job(suite, program, "php")).result().passed


def test_a_runtime_that_only_runs_in_its_own_folder_is_an_error_and_not_a_score(tmp_path):
    folder = tmp_path / "homebound"
    folder.mkdir()
    shutil.copy(RUNTIMES.get("python").folder / "selftest.py", folder)
    (folder / "runtime.yaml").write_text(
        "extends: python\ntitle: Homebound\nrun: {command: [python, -m, main]}"
    )

    with Engine(JudgeSettings(cache=False, workers=1, runtime_folders=(folder,))) as engine:
        grading = engine.submit(job(suite_of("    run('')"), "", "homebound")).result()

    assert grading.error.verdict == "harness_error"
    assert "/box/NAME" in grading.error.detail
