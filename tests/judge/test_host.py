"""What `doctor` finds out about a host, and how the judge comes by a cgroup."""

import os

import pytest

from multi_lcb.judge.doctor import examine
from multi_lcb.judge.sandbox import cgroups, delegation, speed
from multi_lcb.judge.sandbox.cgroups import Cgroup
from multi_lcb.judge.sandbox.container import Container, Execution
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.support.errors import HarnessError


def diagnoses(subject):
    found = [each for each in examine(JudgeSettings(), "python") if each.subject == subject]
    return {each.fact.partition(":")[0]: each for each in found}


@pytest.mark.slow
def test_doctor_tries_every_limit_and_finds_the_backstops_that_the_host_grants():
    if group := Cgroup.create(64, 8):
        group.remove()

    found = list(examine(JudgeSettings(), "python"))

    assert [each for each in found if each.problem] == []
    limits = [each.fact.partition(":")[0] for each in found if each.subject == "limit"]
    assert limits == ["CPU time", "sleep", "memory", "output", "processes"]
    assert all(each.advice for each in found if each.subject == "backstop" and "sampling" in each.fact)
    kernel = [each.fact.partition(":")[0] for each in found if "the kernel stopped" in each.fact]
    assert kernel == ["memory", "processes"] if group else "memory" not in kernel


@pytest.mark.slow
def test_doctor_does_not_take_a_cgroup_that_limits_nothing_for_a_backstop(monkeypatch):
    monkeypatch.setattr(Cgroup, "entering", lambda _, launch: launch)

    assert "Delegate=yes" in diagnoses("backstop")["memory"].advice


def test_doctor_fails_where_programs_pass_the_limits(monkeypatch):
    monkeypatch.setattr(Container, "run", lambda *_: Execution("exit", stdout=b"42"))

    assert [bool(each.problem) for each in diagnoses("limit").values()] == [True] * 5


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("Unknown option --size", "bubblewrap 0.7 or later"),
        ("Failed to make / slave: Permission denied", "apparmor=unconfined"),
        ("loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor_restrict_unprivileged_userns=0"),
    ],
)
def test_doctor_says_what_mends_a_bubblewrap_that_refuses(judging_in, tmp_path, monkeypatch, said, advice):
    judging_in("python")
    refusing = tmp_path / "bwrap"
    refusing.write_text(f"#!/bin/sh\necho 'bwrap: {said}' >&2\nexit 1\n")
    refusing.chmod(0o755)
    monkeypatch.setenv("MULTI_LCB_BWRAP", str(refusing))

    (limits,) = diagnoses("limits").values()

    assert advice in limits.problem


def test_a_bubblewrap_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("MULTI_LCB_BWRAP", str(tmp_path / "absent"))

    with pytest.raises(HarnessError, match=r"MULTI_LCB_BWRAP is .*absent"):
        diagnoses("limits")


def test_speed_is_that_of_the_best_try(monkeypatch):
    tries = iter([0.0025, 0.0003125, *[0.00125] * 99])
    monkeypatch.setattr(speed, "_cpu_seconds", lambda: next(tries))

    assert speed.host_speed.__wrapped__() == 2.0


@pytest.fixture
def scope(tmp_path, monkeypatch):
    """Plain files, laid out as cgroup v2 shows a new scope that holds only this process."""
    group = tmp_path / "run.scope"
    group.mkdir()
    (group / "cgroup.controllers").write_text("cpu memory pids\n")
    (group / "cgroup.subtree_control").write_text("")
    (group / "cgroup.procs").write_text(f"{os.getpid()}\n")
    (tmp_path / "membership").write_text("0::/run.scope\n")
    monkeypatch.setattr(delegation, "_ROOT", tmp_path)
    monkeypatch.setattr(delegation, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.delenv(delegation.VARIABLE, raising=False)
    return group


def test_the_judge_moves_into_a_leaf_and_gives_its_group_the_controllers(scope):
    assert delegation.parents() == [scope]
    assert (scope / "multi-lcb.judge/cgroup.procs").read_text() == str(os.getpid())
    assert (scope / "cgroup.subtree_control").read_text() == "+memory +pids"


def test_what_started_the_judge_moves_too_in_a_scope_of_systemd_run(scope):
    made = scope.rename(scope.with_name("run-r1.scope"))
    (made.parent / "membership").write_text("0::/run-r1.scope\n")
    (made / "cgroup.procs").write_text(f"{os.getppid()}\n")

    assert delegation.parents() == [made]
    assert (made / "multi-lcb.judge/cgroup.procs").read_text() == str(os.getppid())


def test_a_judge_that_starts_in_the_leaf_uses_the_same_group(scope):
    (scope / "cgroup.subtree_control").write_text("memory pids\n")
    (scope.parent / "membership").write_text("0::/run.scope/multi-lcb.judge\n")

    assert delegation.parents() == [scope]


@pytest.mark.parametrize(
    ("file", "text"),
    [("cgroup.procs", f"{os.getpid()}\n{os.getppid()}\n"), ("cgroup.controllers", "pids\n")],
    ids=["shared", "lacking"],
)
def test_a_group_that_is_shared_or_lacks_a_controller_is_left_as_it_is(scope, file, text):
    (scope / file).write_text(text)

    assert delegation.parents() == []
    assert not (scope / "multi-lcb.judge").exists()
    assert (scope / "cgroup.subtree_control").read_text() == ""


def test_a_group_that_can_be_made_but_not_joined_is_not_used(scope, monkeypatch, caplog):
    monkeypatch.setenv(delegation.VARIABLE, str(scope))
    monkeypatch.setattr(Cgroup, "entering", lambda *_: ["false"])

    assert cgroups._usable_parents.__wrapped__() == []
    assert "cannot have a cgroup" in caplog.text
