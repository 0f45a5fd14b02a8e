import os
import signal
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

from multi_lcb import Judge
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge import cluster as judge_cluster
from multi_lcb.judge import engine, fingerprint
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.scores import fold
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.support.errors import HarnessError
from tests.judge.test_interactive import play
from tests.judge.test_scripts import job as scripted_job
from tests.support.commands import wait_until
from tests.support.judging import ADDITION, SLEEPING_COMMAND, open_judging, sleepers
from tests.support.serving import serving
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

ROWS = [sample_row(name) for name in ("9001", "9003", "sample1_a")]


def local_cluster(workers):
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    return LocalCluster(n_workers=workers, threads_per_worker=1, processes=True, **options)


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as running:
        yield running


def test_validation_on_a_cluster_gives_the_local_result(cluster, tmp_path):
    def built(name, **options):
        settings = JudgeSettings(cache=False, **options)
        return build_rows(tmp_path / name, ROWS, references={"s": REFERENCES}, judge=settings).manifest

    assert built("remote", scheduler=cluster.scheduler_address) == built("local")


def test_a_worker_finds_headers_that_were_given_by_a_relative_path(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"lib/sum.h": "#define SUM(a, b) a + b"}))
    source = """#include <stdio.h>\n#include <sum.h>
        int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", SUM(a, b)); }"""
    settings = JudgeSettings(cache=False, scheduler=cluster.scheduler_address, libraries=("cpp:./lib",))

    with open_judging(settings, []) as judging:
        assert judging.submit(ADDITION.job("cpp", source)).result().passed


def test_a_suite_shares_files_with_its_program_on_a_worker(cluster):
    suite = (
        "def test_cases(runner): open('a', 'w').write('text'); runner(''); assert open('b').read() == 'text'"
    )
    with open_judging(JudgeSettings(cache=False, scheduler=cluster.scheduler_address), ["python"]) as judging:
        assert judging.submit(scripted_job(suite, "import os; os.rename('a', 'b')")).result().passed


def test_a_program_talks_to_its_interactor_on_a_worker(cluster):
    with open_judging(JudgeSettings(cache=False, scheduler=cluster.scheduler_address), ["python"]) as judging:
        judgements = [play(judging, "say=1 ask=2 exit=42", f"hear=1 say={said}") for said in (2, 3)]

    assert [each.verdict for each in judgements] == ["accepted", "wrong_answer"]


def test_cancelling_stops_the_program_on_its_worker(cluster):
    with open_judging(JudgeSettings(cache=False, scheduler=cluster.scheduler_address), ["python"]) as judging:
        running = judging.engine.submit(SLEEPING_COMMAND)
        wait_until(sleepers)

        assert running.cancel()

        wait_until(lambda: not sleepers())
        assert judging.submit(ADDITION.job("python", "print(3)")).result().verdict == "wrong_answer"
        assert not sleepers()  # a job that went on would have started it again, cold


def test_a_server_hands_its_work_to_the_cluster_and_says_when_that_is_lost():
    row = {"language": "python", "code": "print(1)", "tests": [{"input": "", "output": "1"}]}
    with (
        local_cluster(1) as own,
        serving("--languages", "python", "--scheduler", own.scheduler_address) as server,
        Judge(settings=JudgeSettings(server=server.url, cache=False)) as judge,
    ):
        assert server.run_code("print(input())", stdin="7")["run_result"]["stdout"] == "7\n"
        assert judge([row])[0].passed
        assert server.children() == []

        own.close()

        assert server.http.post("/run_code", json=row).status_code == 504
        assert server.http.post("/judge", json={"rows": [row, row]}).status_code == 503


def test_results_are_the_local_ones_although_a_worker_is_killed(cluster, tmp_path):
    dataset = build_rows(tmp_path, ROWS, validate=False)
    sources = [(REFERENCES / "sample1_a" / name).read_text() for name in ("solution.py", "wrong.py")]
    slow = "import time; time.sleep(0.1)\n"
    jobs = [
        model_job(dataset.task("sample1_a"), Program("python", slow + source), dataset)
        for source in sources * 6
    ]

    def results(judging, on_first=lambda: None):
        found = {}
        for job, grading in judging.engine.run_all(zip(jobs, jobs, strict=True)):
            if not found:
                on_first()
            found[job] = replace(fold(job.task, grading), cpu_seconds=0, peak_memory_mb=0)
        return found

    with Client(cluster) as client:
        victim = min(client.run(os.getpid).values())
    with open_judging(JudgeSettings(cache=False), ["python"]) as judging:
        local = results(judging)
    with open_judging(JudgeSettings(cache=False, scheduler=cluster.scheduler_address), ["python"]) as judging:
        assert results(judging, lambda: os.kill(victim, signal.SIGKILL)) == local
    assert [local[job].passed for job in jobs[:2]] == [True, False]


@pytest.mark.parametrize(
    ("owner", "name", "other", "part"),
    [
        (Toolchain, "verdict_digest", "other", "the python toolchain"),
        (fingerprint, "_judge_digest", lambda: "other", "the judge"),
        (fingerprint, "digest_function", lambda _: "other", "the checker paper"),
    ],
)
def test_a_worker_whose_fingerprint_differs_is_refused(cluster, monkeypatch, owner, name, other, part):
    monkeypatch.setattr(owner, name, other)
    settings = JudgeSettings(scheduler=cluster.scheduler_address)
    with_the_papers_checker = replace(ADDITION, task=replace(ADDITION.task, release="v1"))

    with (
        pytest.raises(HarnessError, match=f"refused: {part} must"),
        open_judging(settings, ["python"]) as judging,
    ):
        judging.submit(with_the_papers_checker.job("python", "")).result()


def test_more_jobs_are_sent_when_a_worker_joins(cluster):
    with open_judging(JudgeSettings(scheduler=cluster.scheduler_address), ["python"]) as judging:
        cluster.wait_for_workers(2)
        cluster.scale(3)
        wait_until(lambda: judging.engine.capacity == 3 * engine._QUEUED_A_WORKER)


@pytest.mark.parametrize(
    ("lose", "message"),
    [(lambda cluster: cluster.scale(0), "no worker"), (lambda cluster: cluster.close(), "cluster|scheduler")],
    ids=["workers", "scheduler"],
)
def test_a_cluster_that_is_lost_for_good_is_an_error_and_not_a_wait(monkeypatch, lose, message):
    monkeypatch.setattr(judge_cluster, "_SECONDS_WITHOUT_WORKERS", 1)
    monkeypatch.setattr(judge_cluster, "_CONNECT_SECONDS", 5)
    jobs = [ADDITION.job("python", "import time; time.sleep(2)") for _ in range(8)]

    with local_cluster(1) as own:
        settings = JudgeSettings(cache=False, scheduler=own.scheduler_address)
        with open_judging(settings, ["python"]) as judging:
            futures = list(map(judging.submit, jobs))
            lose(own)
            with pytest.raises(HarnessError, match=message):
                futures[-1].result(120)
