"""A C or C++ library from a folder of headers."""

import json
import os
import shutil

import pytest

from multi_lcb.judge import additions
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains import header_folders
from multi_lcb.judge.toolchains.header_folders import header_files
from multi_lcb.judge.toolchains.libraries import given_libraries, with_absolute_paths
from multi_lcb.support.errors import InputError
from tests.judge.test_managers import assert_passes, judged
from tests.support.judging import RUNTIMES
from tests.support.upstreams import write_files

TINY = {
    "tiny/all": "#include <tiny/three.h>\n",
    "tiny/three.h": "static int three(void) { return 3; }\n",
    "stdio.h": "#error it hides the standard one\n",
}
USES_IT = '#include <stdio.h>\n#include <tiny/all>\nint main() { printf("%d", three()); }'


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(additions, "cache_folder", lambda: tmp_path / "cache")


def toolchain_with(*libraries):
    return Rules(JudgeSettings(libraries=libraries)).toolchains.get("cpp")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "sandbox"),
    [
        ("cpp", "bubblewrap"),
        pytest.param("c", "bubblewrap", marks=pytest.mark.extra_languages),
        pytest.param("c", "podman", marks=pytest.mark.extra_languages),
    ],
)
def test_a_program_includes_the_headers_only_where_they_are_given(tmp_path, language, sandbox):
    if sandbox == "podman" and not shutil.which("podman"):
        pytest.skip("podman is not installed")
    folder = write_files(tmp_path / "private", TINY)
    (folder / "tiny/three.h").chmod(0o600)
    other = write_files(tmp_path / "other", {"other.h": ""})

    libraries = [f"{language}:{folder}", f"{language}:{other}"]
    facts = assert_passes(libraries, language, "#include <other.h>\n" + USES_IT, sandbox=sandbox)

    assert str(tmp_path) not in json.dumps(facts)
    [without], _ = judged([], language, USES_IT, sandbox=sandbox)
    assert without.verdict == "compile_error"


def test_the_fingerprint_follows_the_content_and_not_the_place(tmp_path):
    def digest(name, files):
        return toolchain_with(f"cpp:{write_files(tmp_path / name, files)}").verdict_digest

    first = digest("a", TINY)

    assert digest("elsewhere/b", TINY | {".git/HEAD": "x", "README.md": "x"}) == first
    assert digest("a", {"tiny/three.h": "int three();"}) not in (first, toolchain_with().verdict_digest)


def test_what_a_run_records_finds_the_copy_once_the_folder_is_gone(tmp_path):
    folder = write_files(tmp_path / "my headers (1)", TINY)
    first = toolchain_with(f"cpp:{folder}")
    [recorded] = first.facts()["libraries"]
    shutil.rmtree(folder)

    assert recorded.startswith("headers:my-headers-1@local.")
    assert toolchain_with(f"cpp:{recorded}").facts() == first.facts()
    shutil.rmtree(tmp_path / "cache")
    with pytest.raises(InputError, match=r"give it, unchanged, as --library cpp:headers:\./PATH"):
        toolchain_with(f"cpp:{recorded}")


@pytest.mark.parametrize("typed", ["cpp:./lib", "cpp:lib", "cpp:lib/", "c++:headers:./lib", "cpp:~/lib"])
def test_a_path_is_spelled_in_any_usual_way_and_reaches_a_worker_whole(tmp_path, monkeypatch, typed):
    write_files(tmp_path / "lib", TINY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))

    assert with_absolute_paths([typed], RUNTIMES) == (f"cpp:headers:{tmp_path}/lib",)


@pytest.mark.parametrize(
    ("given", "files"),
    [
        ("lib", TINY),
        ("lib/tiny", TINY),
        ("lib", {f"include/{name}": text for name, text in TINY.items()}),
    ],
)
def test_the_headers_have_their_names_whichever_folder_is_given(tmp_path, given, files):
    write_files(tmp_path / "lib", files)

    assert {"tiny/all", "tiny/three.h"} <= set(header_files(tmp_path / given))


def test_headers_are_copied_byte_for_byte_under_any_name(tmp_path):
    saved_on_windows = b"\xef\xbb\xbf#include <tiny/three.h>\r\n// \xe9\r\n"
    folder = write_files(tmp_path, TINY) / "tiny"
    (folder / "all").write_bytes(saved_on_windows)
    (folder / os.fsdecode(b"caf\xe9 1.h")).touch()

    [addition] = toolchain_with(f"cpp:{folder}").additions

    assert (addition.files / "tiny/all").read_bytes() == saved_on_windows


def test_a_link_within_the_folder_is_followed(tmp_path):
    folder = write_files(tmp_path, TINY)
    (folder / "short").symlink_to("tiny")
    (folder / "3.h").symlink_to("tiny/three.h")
    (folder / "compile_commands.json").symlink_to("/nowhere")
    os.mkfifo(folder / "pipe.h")

    assert set(header_files(folder)) == {*TINY, "short/all", "short/three.h", "3.h"}


@pytest.mark.parametrize(
    ("link", "target", "cause"),
    [
        ("out.h", "../outside/secret.h", "the link out.h leaves the folder"),
        ("tiny/out", "../../outside", "the link tiny/out leaves the folder"),
        ("tiny/up", "..", "leads in a circle"),
        ("self.h", "self.h", "leads in a circle"),
        ("gone.h", "no.h", "or to nothing"),
    ],
)
def test_a_link_that_leaves_the_folder_or_leads_nowhere_is_refused(tmp_path, link, target, cause):
    write_files(tmp_path / "outside", {"secret.h": ""})
    folder = write_files(tmp_path / "lib", TINY)
    (folder / link).symlink_to(target)

    with pytest.raises(InputError, match=cause):
        given_libraries([f"cpp:{folder}"], RUNTIMES)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("cpp:./nowhere", "no such folder"),
        ("c:third_party/nowhere", "no such folder"),
        ("cpp:./lib/stdio.h", "give its folder"),
        ("cpp:./text", "it holds no header"),
        ("lua:headers:./lib", "come from conda, not headers"),
    ],
)
def test_what_is_no_folder_of_headers_is_refused(tmp_path, monkeypatch, typed, cause):
    write_files(tmp_path / "lib", TINY)
    write_files(tmp_path / "text", {"LICENSE": "# A licence", "main.cpp": USES_IT})
    monkeypatch.chdir(tmp_path)

    with pytest.raises(InputError, match=cause):
        given_libraries([typed], RUNTIMES)


def test_a_folder_past_a_limit_is_refused(tmp_path, monkeypatch):
    folder = write_files(tmp_path, TINY)
    os.truncate(folder / "stdio.h", header_folders.MOST_MB << 20)
    with pytest.raises(InputError, match="more than 256 MB"):
        header_files(folder)

    monkeypatch.setattr(header_folders, "MOST_ENTRIES", 3)
    with pytest.raises(InputError, match="more than 3 files and folders"):
        header_files(folder)


def test_two_different_folders_of_one_name_are_refused(tmp_path):
    folders = [write_files(tmp_path / name / "lib", {f"{name}.h": ""}) for name in "ab"]

    with pytest.raises(InputError, match="two folders of headers for cpp have the name lib"):
        toolchain_with(*(f"cpp:{folder}" for folder in folders))


def test_a_task_cannot_ask_for_a_folder(tmp_path):
    folder = write_files(tmp_path / "lib", TINY)
    [recorded] = toolchain_with(f"cpp:{folder}").facts()["libraries"]

    assert given_libraries(["cpp:headers:tests"], RUNTIMES)[0].path is None  # as a run's record may spell it
    for library in (f"cpp:{folder}", f"cpp:{recorded}"):
        with pytest.raises(InputError, match="a library is"):
            Rules(JudgeSettings()).toolchains.get("cpp", [library])
