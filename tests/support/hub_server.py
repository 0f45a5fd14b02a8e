"""A loopback double of the Hugging Face Hub: enough for the real `huggingface_hub` and `datasets`."""

import base64
import hashlib
import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from types import SimpleNamespace
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from huggingface_hub import constants, file_download
from huggingface_hub.utils import _http

from multi_lcb.store import hub as our_client

TOKEN = "hf_loopback_write_token"
READ_TOKEN = "hf_loopback_read_token"

_LFS_SUFFIXES = (".parquet", ".whl", ".jsonl")
_REPO = r"(?P<name>[^/]+/[^/]+)"
_API = f"/api/datasets/{_REPO}"
_ROUTES = [
    ("POST", "/api/repos/create", "create"),
    ("POST", "/api/validate-yaml", "validate"),
    ("POST", f"{_API}/preupload/[^/]+", "preupload"),
    ("POST", f"{_API}/commit/main", "commit"),
    ("POST", f"{_API}/tag/(?P<revision>[^/]+)", "tag"),
    ("POST", f"{_API}/paths-info/(?P<revision>[^/]+)", "paths"),
    ("POST", rf"/datasets/{_REPO}\.git/info/lfs/objects/batch", "batch"),
    ("PUT", r"/lfs/(?P<oid>\w+)", "upload"),
    ("GET", f"{_API}(?:/revision/(?P<revision>[^/]+))?", "info"),
    ("GET", f"{_API}/refs", "refs"),
    ("GET", f"{_API}/xet-read-token/[^/]+", "xet"),
    ("GET", f"{_API}/tree/(?P<revision>[^/]+)(?:/(?P<folder>.+))?", "tree"),
    ("HEAD", f"/datasets/{_REPO}/resolve/(?P<revision>[^/]+)/(?P<path>.+)", "head"),
    ("GET", f"/datasets/{_REPO}/resolve/(?P<revision>[^/]+)/(?P<path>.+)", "download"),
]


class HttpError(Exception):
    def __init__(self, status, code="", message="refused", headers=None):
        self.status, self.code, self.message, self.headers = status, code, message, headers or {}


@dataclass
class Repo:
    private: bool = False
    commits: dict = field(default_factory=dict)
    tags: dict = field(default_factory=dict)
    head: str = ""
    gated: bool = False
    """Anyone may list its files. Only the holder of TOKEN sees their LFS hashes, and may download them."""

    def commit(self, changes):
        """Commit to main. A file whose content is None is deleted."""
        merged = self.commits.get(self.head, {}) | changes
        files = {path: data for path, data in merged.items() if data is not None}
        self.head = hashlib.sha1(repr((self.head, files)).encode()).hexdigest()
        self.commits[self.head] = files
        return self.head

    def resolve(self, revision):
        commit = self.head if revision in (None, "main") else self.tags.get(revision, revision)
        if commit not in self.commits:
            raise HttpError(404, "RevisionNotFound")
        return commit

    def files(self, revision="main"):
        return self.commits[self.resolve(revision)]


class Hub(ThreadingHTTPServer):
    """`before` and `after` map a route's name to a function that runs once around its next request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.lfs, self.before, self.after = {}, {}, {}, {}
        self.requests = []  # (route, path)
        self.sent = []  # (file, first byte) of each download
        self.dropped = set()  # files that commits lose without a word
        self.download_budget = None  # bytes left to send before every download breaks off
        self.file_server = None  # the address of another server, to which downloads are sent on
        self.xet = False  # whether files claim to be in Xet, which then fails
        self.running = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def create(self, name, files=None, *, private=False):
        self.repos[name] = Repo(private)
        self.repos[name].commit({".gitattributes": b"*.parquet filter=lfs\n"} | (files or {}))
        return self.repos[name]

    def count(self, *routes):
        return sum(route in routes for route, _ in self.requests)

    def stop(self):
        if self.running:
            self.running = False
            self.shutdown()
            self.server_close()


def fail(status, headers=None):
    """For `Hub.before` and `Hub.after`."""

    def refuse():
        raise HttpError(status, headers=headers)

    return refuse


@pytest.fixture(name="hub")
def hub_fixture(tmp_path, monkeypatch):
    """Points this process and its children at a new Hub, logged in and with an empty Hugging Face cache."""
    hub, home = Hub(), tmp_path / "hf-home"
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_HOME", str(home))
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setenv("HF_HUB_DISABLE_UPDATE_CHECK", "1")  # or `hf` would ask the package index
    # The client reads its environment once, on import.
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
    for module in (constants, file_download):  # the second has its own copy before version 1
        monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
    monkeypatch.setattr(constants, "ENDPOINT", hub.url)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(home / "hub"))
    # The client pauses between retries; the double has nothing to recover from.
    for module in (file_download, _http, our_client):
        monkeypatch.setattr(module, "time", SimpleNamespace(**vars(time) | {"sleep": lambda _: None}))
    yield hub
    hub.stop()


def _entry(path, data):
    entry = {"type": "file", "path": path, "size": len(data)}
    if not path.endswith(_LFS_SUFFIXES):
        return entry | {"oid": _blob_id(data)}
    oid = hashlib.sha256(data).hexdigest()
    return entry | {"oid": _blob_id(oid.encode()), "lfs": {"oid": oid, "size": len(data), "pointerSize": 130}}


def _blob_id(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def _entries(files):
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents[:-1]}
    return [
        *({"type": "directory", "path": path, "oid": _blob_id(path.encode())} for path in sorted(folders)),
        *(_entry(path, data) for path, data in sorted(files.items())),
    ]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _serve(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            answer = self._route(urlsplit(self.path).path)
        except HttpError as error:
            headers = {"X-Error-Code": error.code, "X-Error-Message": error.message, **error.headers}
            body = {"error": error.message, "errors": [{"message": error.message}]}
            answer = error.status, headers, json.dumps(body).encode()
        status, headers, data = (
            answer if isinstance(answer, tuple) else (200, {}, json.dumps(answer).encode())
        )
        self.send_response(status)
        for key, value in (
            {"Content-Length": len(data), "Content-Type": "application/json"} | headers
        ).items():
            self.send_header(key, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    do_GET = do_HEAD = do_POST = do_PUT = _serve  # noqa: N815

    def _route(self, path):
        for method, pattern, route in _ROUTES:
            if method == self.command and (match := re.fullmatch(pattern, path)):
                self.server.requests.append((route, path))
                self.server.before.pop(route, lambda: None)()
                arguments = {key: value and unquote(value) for key, value in match.groupdict().items()}
                answer = getattr(self, f"_{route}")(**arguments)
                self.server.after.pop(route, lambda: None)()
                return answer
        raise HttpError(404, message=f"the double has no {self.command} {path}")

    def _repo(self, name, *, write=False):
        repo = self.server.repos.get(name)
        if repo is None or (repo.private and self.token not in (TOKEN, READ_TOKEN)):
            raise HttpError(404 if self.token else 401, "RepoNotFound")
        if write:
            self._need_write_token()
        return repo

    def _need_write_token(self):
        if self.token != TOKEN:
            raise HttpError(403 if self.token else 401, message="a write token is needed")

    def _create(self):
        self._need_write_token()
        asked = json.loads(self.body)
        name = f"{asked['organization']}/{asked['name']}"
        answer = {"url": f"{self.server.url}/datasets/{name}"}
        if name in self.server.repos:
            return 409, {}, json.dumps(answer).encode()
        self.server.create(name, private=asked.get("private") or asked.get("visibility") == "private")
        return answer

    def _validate(self):
        return {}

    def _preupload(self, name):
        self._repo(name, write=True)
        paths = [file["path"] for file in json.loads(self.body)["files"]]
        modes = {path: "lfs" if path.endswith(_LFS_SUFFIXES) else "regular" for path in paths}
        return {"files": [{"path": path, "uploadMode": modes[path], "shouldIgnore": False} for path in paths]}

    def _batch(self, name):
        self._repo(name, write=True)
        objects = json.loads(self.body)["objects"]
        for item in objects:
            if item["oid"] not in self.server.lfs:
                item["actions"] = {"upload": {"href": f"{self.server.url}/lfs/{item['oid']}"}}
        return {"transfer": "basic", "objects": objects}

    def _upload(self, oid):
        if hashlib.sha256(self.body).hexdigest() != oid:
            raise HttpError(400, message="the content does not match its id")
        self.server.lfs[oid] = self.body
        return {}

    def _commit(self, name):
        repo = self._repo(name, write=True)
        header, *operations = (json.loads(line)["value"] for line in self.body.splitlines())
        if header.get("parentCommit", repo.head) != repo.head:
            raise HttpError(412, message="A commit has happened since")
        changes = {
            item["path"]: base64.b64decode(item["content"])
            if "content" in item
            else item.get("oid") and self.server.lfs[item["oid"]]
            for item in operations
            if item["path"] not in self.server.dropped
        }
        commit = repo.commit(changes)
        return {"commitOid": commit, "commitUrl": f"{self.server.url}/datasets/{name}/commit/{commit}"}

    def _tag(self, name, revision):
        repo, tag = self._repo(name, write=True), json.loads(self.body)["tag"]
        if tag in repo.tags:
            raise HttpError(409, message="Tag reference exists already")
        repo.tags[tag] = repo.resolve(revision)
        return {}

    def _info(self, name, revision):
        repo = self._repo(name)
        siblings = [{"rfilename": path} for path in repo.files(revision)]
        return {"id": name, "sha": repo.resolve(revision), "private": repo.private, "siblings": siblings}

    def _refs(self, name):
        repo = self._repo(name)
        branches, tags = (
            [
                {"name": ref, "ref": f"refs/{kind}/{ref}", "targetCommit": commit}
                for ref, commit in refs.items()
            ]
            for kind, refs in (("heads", {"main": repo.head}), ("tags", repo.tags))
        )
        return {"branches": branches, "tags": tags, "converts": []}

    def _tree(self, name, revision, folder):
        prefix = f"{folder}/" if folder else ""
        repo = self._repo(name)
        found = [entry for entry in _entries(repo.files(revision)) if entry["path"].startswith(prefix)]
        if not found:
            raise HttpError(404, "EntryNotFound")
        if repo.gated and self.token != TOKEN:
            for entry in found:
                if "lfs" in entry:
                    entry["lfs"]["oid"] = "*" * 64
        recursive = "recursive=true" in self.path.lower()
        return [entry for entry in found if recursive or "/" not in entry["path"].removeprefix(prefix)]

    def _paths(self, name, revision):
        is_json = self.body.startswith(b"{")
        paths = (json.loads(self.body) if is_json else parse_qs(self.body.decode()))["paths"]
        return [entry for entry in _entries(self._repo(name).files(revision)) if entry["path"] in paths]

    def _head(self, name, revision, path):
        repo = self._repo(name)
        if repo.gated and self.token != TOKEN:
            raise HttpError(403 if self.token else 401, "GatedRepo")
        data = repo.files(revision).get(path)
        if data is None:
            raise HttpError(404, "EntryNotFound")
        entry = _entry(path, data)
        etag = entry.get("lfs", entry)["oid"]
        headers = {"ETag": f'"{etag}"', "X-Repo-Commit": repo.resolve(revision)}
        if self.server.xet:
            route = f"{self.server.url}/api/datasets/{name}/xet-read-token/{revision}"
            headers |= {"X-Xet-Hash": etag, "X-Xet-Refresh-Route": route}
        if self.server.file_server:
            moved = {"Location": self.server.file_server + self.path, "X-Linked-Size": len(data)}
            return 302, headers | moved, b""
        return 200, headers, data

    def _xet(self, name):
        """A token for a store that answers 404 to everything: this server."""
        token = {"casUrl": self.server.url, "accessToken": "xet", "exp": 2**32}
        headers = {
            "X-Xet-Cas-Url": self.server.url,
            "X-Xet-Access-Token": "xet",
            "X-Xet-Token-Expiration": 2**32,
        }
        return 200, headers, json.dumps(token).encode()

    def _download(self, name, revision, path):
        status, headers, data = self._head(name, revision, path)
        first = 0
        if asked := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            first, last = int(asked[1]), min(int(asked[2] or len(data)), len(data) - 1)
            headers["Content-Range"] = f"bytes {first}-{last}/{len(data)}"
            status, data = 206, data[first : last + 1]
        self.server.sent.append((path, first))
        budget = self.server.download_budget
        if budget is not None:
            self.server.download_budget = max(0, budget - len(data))
        return status, headers | {"Content-Length": len(data)}, data[:budget]
