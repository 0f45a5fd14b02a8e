"""SandboxFusion's call."""

import base64
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

from multi_lcb.judge.compiled import CompiledPrograms
from multi_lcb.judge.sandbox.runner import CompileError
from multi_lcb.judge.toolchains.runtime import load_runtimes
from tests.support.runner import RIGHT
from tests.support.serving import serving


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def test_the_answer_has_sandbox_fusions_fields(server):
    answer = server.run_code(
        "import sys; print(repr(sys.stdin.read())); sys.stderr.write('é')", stdin="a\r\nb"
    )

    assert 0 <= answer["run_result"].pop("execution_time") < 10
    assert answer == {
        "status": "Success",
        "message": "",
        "compile_result": None,
        "run_result": {"status": "Finished", "return_code": 0, "stdout": "'a\\r\\nb'\n", "stderr": "é"},
        "executor_pod_name": None,
        "files": {},
    }


@pytest.mark.parametrize(
    ("code", "fields", "status", "return_code", "said"),
    [
        ("print(1); exit(3)", {}, "Finished", 3, ""),
        ("print(", {}, "Finished", 1, "SyntaxError"),
        ("while True: pass", {"run_timeout": 0.1}, "TimeLimitExceeded", None, ""),
        ("import time; time.sleep(60)", {"run_timeout": 0.1}, "TimeLimitExceeded", None, ""),
        (
            "x = b'x' * (200 << 20); input(); exit()",
            {"memory_limit_MB": 64},
            "Finished",
            -9,
            "64 MB of memory",
        ),
        ("import os\nwhile True: os.write(1, b'x' * (1 << 20))", {}, "Finished", -9, "output limit"),
    ],
)
def test_each_way_to_fail(server, code, fields, status, return_code, said):
    answer = server.run_code(code, stdin="\n", **fields)

    ran = answer["run_result"]
    assert (answer["status"], ran["status"], ran["return_code"]) == ("Failed", status, return_code)
    assert said in ran["stderr"]
    assert len(ran["stdout"]) <= 1 << 16


def test_a_compilers_refusal_and_its_time_out(server):
    refused = server.run_code("int main( {", "cpp")
    late = server.run_code("int main() {}", "cpp", compile_timeout=0.0001)

    assert [(each["status"], each["run_result"]) for each in (refused, late)] == [("Failed", None)] * 2
    assert (refused["compile_result"]["return_code"], late["compile_result"]["status"]) == (
        1,
        "TimeLimitExceeded",
    )
    assert "error" in refused["compile_result"]["stderr"]


def test_a_program_is_compiled_once_whatever_its_input_and_data(server):
    code = """#include "lib/twice.h"
extern "C" int printf(const char *, ...), scanf(const char *, ...), system(const char *);
int main() { int n; scanf("%d", &n); system("cat data"); printf("%d", twice(n)); }"""

    def run(number):
        files = {"lib/twice.h": encoded("int twice(int n) { return 2 * n; }"), "data": encoded(f"{number}:")}
        return server.run_code(code, "cpp", stdin=str(number), files=files)

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(run, range(4)))

    assert [answer["run_result"]["stdout"] for answer in answers] == ["0:0", "1:2", "2:4", "3:6"]
    # Two compilations would not take the same number of microseconds.
    assert len({answer["compile_result"]["execution_time"] for answer in answers}) == 1


def test_a_data_file_reaches_a_compiler_that_needs_it(server):
    answer = server.run_code(
        'int main() { return\n#include "n.txt"\n; }', "cpp", files={"n.txt": encoded("7")}
    )

    assert answer["run_result"]["return_code"] == 7


def test_files_go_in_and_come_back_and_nothing_stays(server):
    code = (
        "import os, helper\nos.symlink('/etc/passwd', 'link')\n"
        "open('out/sum', 'w').write(helper.TEXT + open('main.py').read() + open('out/a').read())"
    )
    files = {"helper.py": encoded("TEXT = 'x'"), "main.py": encoded("y"), "./out/a": encoded("z"), "b": None}

    answer = server.run_code(code, files=files, fetch_files=["./out/sum", "absent", "link", "out"])
    later = server.run_code("import os; print(os.listdir())", fetch_files=["out/sum"])

    assert (answer["status"], answer["files"]) == ("Success", {"./out/sum": encoded("xyz")})
    assert (later["run_result"]["stdout"], later["files"]) == ("[]\n", {})


def test_a_result_is_never_reused(server):
    code = "import os; print(os.urandom(8))"

    assert len({server.run_code(code)["run_result"]["stdout"] for _ in range(2)}) == 2


def test_a_limit_above_the_servers_is_lowered(server):
    code = "import mmap, time; held = mmap.mmap(-1, 6 << 30); time.sleep(60)"

    assert server.run_code(RIGHT, stdin="2", run_timeout=1e30, memory_limit_MB=10**30)["status"] == "Success"
    assert "at most 4096" in server.run_code(code, memory_limit_MB=9000)["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"files": {"/etc/passwd": ""}}, "below the working folder"),
        ({"files": {"a/../../b": ""}}, "below the working folder"),
        ({"fetch_files": ["../../etc/passwd"]}, "below the working folder"),
        ({"files": {"a\0": ""}}, "printable"),
        ({"files": {"a" * 256: ""}}, "at most 255 bytes"),
        ({"files": {"a": "", "a/b": ""}}, "both a file and a folder"),
        ({"files": {"a": "print(1)"}}, "not base64"),
        ({"language": "verilog"}, "unknown language"),
        ({"language": "nodejs"}, "does not judge javascript, and installs nothing"),
        ({"run_timeout": 0}, "run_timeout: Input should be greater than 0"),
        ({"code": None}, "code: Input should be a valid string"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(server, fields, cause):
    answer = server.http.post("/run_code", json={"code": "", "language": "python", **fields})

    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


@pytest.mark.extra_languages
def test_every_installed_language_runs_with_and_without_files():
    with serving("--workers", 1) as server:
        languages = {each["language"] for each in server.http.get("/v1/about").json()["toolchains"]}
        for runtime in map(load_runtimes().get, languages):
            for fields in ({}, {"files": {"a": encoded("b")}, "fetch_files": ["a"]}):
                answer = server.run_code(runtime.program("selftest"), runtime.name, stdin="20 22\n", **fields)
                assert answer["status"] == "Success", (runtime.name, answer)
                assert (answer["run_result"]["stdout"].strip(), answer["files"]) == (
                    "42",
                    fields.get("files", {}),
                )
    assert len(languages) > 12


def test_threads_share_one_compilation_and_take_over_a_cancelled_one():
    programs, started, calls = CompiledPrograms(), threading.Event(), []

    def compile_it():
        calls.append(1)
        started.wait(60)
        raise CancelledError if len(calls) == 1 else CompileError("no")

    with ThreadPoolExecutor(8) as threads:
        asked = [threads.submit(programs.get, "key", compile_it) for _ in range(8)]
        started.set()

    assert (
        sorted(type(each.exception()).__name__ for each in asked) == ["CancelledError"] + ["CompileError"] * 7
    )
    assert len(calls) == 2
