"""Starts `multi-lcb serve` on loopback."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2
import psutil
from prometheus_client.parser import text_string_to_metric_families

TOKEN = "a-token-for-tests"


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    address: str
    printed: str
    """What it printed before its address."""
    http: httpx2.Client
    """It sends the token."""
    log: object

    @property
    def url(self):
        return self.address.replace("://", f"://user:{TOKEN}@")

    @property
    def port(self):
        return int(self.address.rpartition(":")[2])

    def logged(self):
        return os.pread(self.log.fileno(), 1 << 20, 0).decode()

    def run_code(self, code, language="python", **fields):
        answer = self.http.post("/run_code", json={"code": code, "language": language, **fields})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.http.get("/metrics").text)
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def serving(*options, port=0, token=TOKEN, **variables):
    command = [sys.executable, "-m", "multi_lcb", "serve", "--port", *map(str, [port, *options])]
    environment = os.environ | {"MULTI_LCB_TOKEN": token, **variables}
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            printed = ""
            while not (line := process.stdout.readline()).startswith("Listening on"):
                assert line, os.pread(log.fileno(), 1 << 20, 0).decode()
                printed += line
            address = line.split()[-1]
            with httpx2.Client(
                base_url=address, headers={"Authorization": f"Bearer {token}"}, timeout=300, trust_env=False
            ) as http:
                yield Server(process, address, printed, http, log)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()
