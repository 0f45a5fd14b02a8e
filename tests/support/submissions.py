"""A loopback mirror of a repository of LiveCodeBench's results."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from multi_lcb.store.hub import git_blob_id
from tests.support.upstreams import write_files

REPO, REVISION = "test/submissions", "a" * 40
FILE = "Some Model/Scenario.codegeneration_1_0.2_eval_all.json"


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def write_submissions(served, pin, programs):
    """`programs` has, for each task, its programs with their recorded verdicts. Gives the clone's folder."""
    rows = [
        {"question_id": task, "code_list": list(graded), "graded_list": list(graded.values())}
        for task, graded in programs.items()
    ]
    clone = write_files(served / REPO / REVISION, {FILE: json.dumps(rows)})
    pin.write_text(
        json.dumps({"repo": REPO, "revision": REVISION, "files": {FILE: git_blob_id(clone / FILE)}})
    )
    return clone


@contextmanager
def serving(folder):
    """Gives the address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
