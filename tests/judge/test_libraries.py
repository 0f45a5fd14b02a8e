"""What `--library` means, and which of the user's settings a package manager gets."""

from pathlib import Path

import pytest

from multi_lcb.judge.toolchains.libraries import given_libraries, recorded_libraries
from multi_lcb.judge.toolchains.network import user_variables, without_credentials
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.judge.toolchains.runtime_yaml import ManagerSettings
from multi_lcb.judge.toolchains.toolchain import Toolchains
from multi_lcb.support.errors import InputError
from tests.support.judging import RUNTIMES
from tests.support.upstreams import write_files


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("python:scipy", "scipy"),
        ("Python:scipy >=1.10,<2", "scipy >=1.10,<2"),
        ("py:scipy@1.11", "scipy=1.11"),
        ("python:pip:scipy", "pip:scipy"),
        ("python:pip:requests[socks]~=2.0", "pip:requests[socks]~=2.0"),
        ("javascript:lodash", "npm:lodash"),
        ("ts:@datastructures-js/heap@^4.1", "npm:@datastructures-js/heap@^4.1"),
        ("javascript:conda:yarn", "yarn"),
        ("julia:DataStructures@0.18", "pkg:DataStructures@0.18"),
        ("lua:lua-lpeg", "lua-lpeg"),
    ],
)
def test_a_name_has_one_source_and_its_record_gives_it_back(typed, recorded):
    language = RUNTIMES.get(typed.partition(":")[0]).name
    [library] = Toolchains(libraries=[typed]).given(language)
    assert library.recorded == recorded
    [again] = Toolchains(libraries=map(str, recorded_libraries(language, [recorded]))).given(language)
    assert (again.source, again.spec) == (library.source, library.spec)


@pytest.mark.slow
def test_a_bare_python_name_goes_to_pip_only_if_conda_forge_lacks_it():
    given = Toolchains(libraries=["python:tabulate", "python:multi-lcb-tiny==1"]).given("python")
    assert [library.recorded for library in given] == ["tabulate", "pip:multi-lcb-tiny==1"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("python:npm:six", "come from conda or pip, not npm"),
        ("python:pip:", "a library is LANGUAGE:PACKAGE"),
        ("python:pip:--pre", "a library is LANGUAGE:PACKAGE"),
        ("python:pip:a\nb", "a library is LANGUAGE:PACKAGE"),
        ("javascript:user/repository", "a library is LANGUAGE:PACKAGE"),
        ("javascript:a@file:../b", "a library is LANGUAGE:PACKAGE"),
        (
            "python:pip:https://me:hidden@example.invalid/a.whl",
            "^((?!hidden).)*not a URL((?!hidden).)*$",
        ),
        ("lua:./here", "needs a package manager"),
        ("python:./nowhere", "no such file or folder"),
        ("python:.", "it has no pyproject.toml or setup.py"),
        ("javascript:.", r"package\.json: Expecting"),
    ],
)
def test_a_wrong_library_is_refused_with_its_cause(typed, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"package.json": "{"}))
    with pytest.raises(InputError, match=cause):
        given_libraries([typed], RUNTIMES)


@pytest.mark.parametrize("library", ["python:pip:six", "python:/etc", "python:./here"])
def test_a_task_can_ask_for_no_manager_and_no_path(library):
    with pytest.raises(InputError):
        Toolchains().get("python", [library])


def test_a_local_package_is_the_same_anywhere_and_without_its_history(tmp_path):
    files = {"pyproject.toml": '[project]\nname = "tiny"', "tiny.py": ""}
    folders = [write_files(tmp_path / "a", files), write_files(tmp_path / "b", files | {".git/HEAD": "x"})]
    [library] = given_libraries([f"python:{folder}" for folder in folders], RUNTIMES)
    assert (library.source, library.name) == ("pip", "tiny")


def test_a_manager_that_is_not_declared_is_refused(tmp_path):
    folder = write_files(
        tmp_path / "moon", {"runtime.yaml": "extends: lua\ntitle: M\nlibrary_sources: [rock]"}
    )
    with pytest.raises(InputError, match="library_sources: give one of"):
        load_runtimes([folder])


def test_a_manager_gets_the_settings_that_it_lists_and_copies_of_their_files(tmp_path, monkeypatch):
    text = f"[global]\nindex-url: https://a.invalid\ncert = {tmp_path}/ca.pem # ours\n"
    text += "user = no\nextra-index-url =\n  b\n  c\n"
    write_files(tmp_path, {"pip.conf": text, "ca.pem": "ours"})
    outside = {"PIP_INDEX_URL": "https://d.invalid", "https_proxy": "http://e.invalid", "OPENAI_API_KEY": "k"}
    monkeypatch.setattr("os.environ", outside)
    settings = ManagerSettings("PIP_", ["*index-url", "cert"], [f"{tmp_path}/pip.conf", "$UNSET/pip.conf"])

    variables = user_variables(settings, tmp_path, "/box")

    assert (tmp_path / Path(variables.pop("PIP_CERT")).relative_to("/box")).read_text() == "ours"
    variables.pop("SSL_CERT_FILE", None)
    assert variables == {
        "PIP_INDEX_URL": "https://d.invalid",
        "PIP_EXTRA_INDEX_URL": "b c",
        "https_proxy": "http://e.invalid",
    }


def test_messages_lose_logins_and_tokens():
    said = without_credentials(
        "GET https://me:p@ss@a.invalid/x with t0ken", {"NPM_CONFIG_//a/:_authToken": "t0ken"}
    )
    assert said == "GET https://[hidden]@a.invalid/x with [hidden]"
