"""Tiny packages for pip, npm and Pkg, and a private index on loopback that serves them."""

import base64
import io
import json
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.commands import git
from tests.support.upstreams import write_files

SECRET = "s3cret-of-the-index"
TINY, _GENERAL = "7876af07-990d-54b4-ab0e-23690620f79a", "23338594-aafe-5451-b93e-139f81909106"


def wheel(version, source="ANSWER = 3\n", requires=()):
    """The name and the bytes of a wheel of `tiny`."""
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    info, content = f"tiny-{version}.dist-info", io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("tiny.py", source)
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: tiny\nVersion: {version}\n{needs}"
        )
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
    return f"tiny-{version}-py3-none-any.whl", content.getvalue()


def tarball(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


class PackageIndex(ThreadingHTTPServer):
    """It answers only those who know SECRET, unless it is `public`."""

    public = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host, self.pages, self.asked = f"127.0.0.1:{self.server_port}", {}, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)

    def offer_wheel(self, version):
        name, content = wheel(version)
        self.pages |= {"/tiny/": f'<a href="/{name}">{name}</a>'.encode(), f"/{name}": content}

    def offer_to_npm(self, name, files):
        manifest = json.loads(files["package.json"])
        release = manifest | {"dist": {"tarball": f"http://{self.host}/package.tgz"}}
        version = manifest["version"]
        listing = {"name": name, "dist-tags": {"latest": version}, "versions": {version: release}}
        self.pages[f"/{name.replace('/', '%2f')}"] = json.dumps(listing).encode()
        self.pages["/package.tgz"] = tarball({f"package/{file}": text for file, text in files.items()})

    def offer_to_pkg(self, scratch, versions, source):
        """A registry with the one package Tiny."""
        self.public, listed = True, ""
        for version in versions:
            project = f'name = "Tiny"\nuuid = "{TINY}"\nversion = "{version}"\n'
            tree = self._offer_tree(
                f"/package/{TINY}", scratch / version, {"Project.toml": project, "src/Tiny.jl": source}
            )
            listed += f'["{version}"]\ngit-tree-sha1 = "{tree}"\n'
        packages = f'[packages]\n{TINY} = {{name = "Tiny", path = "T"}}\n'
        files = {
            "Registry.toml": f'name = "General"\nuuid = "{_GENERAL}"\nrepo = ""\n{packages}',
            "T/Package.toml": f'name = "Tiny"\nuuid = "{TINY}"\n',
            "T/Versions.toml": listed,
        }
        tree = self._offer_tree(f"/registry/{_GENERAL}", scratch / "registry", files)
        self.pages["/registries"] = f"/registry/{_GENERAL}/{tree}\n".encode()

    def _offer_tree(self, below, folder, files):
        git(write_files(folder, files), "init")
        git(folder, "add", ".")
        tree = git(folder, "write-tree").strip()
        self.pages[f"{below}/{tree}"] = tarball(files)
        return tree


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        logins = (f"Bearer {SECRET}", f"Basic {base64.b64encode(f'me:{SECRET}'.encode()).decode()}")
        page = self.server.pages.get(self.path)
        status = (
            401
            if not (self.server.public or self.headers["Authorization"] in logins)
            else 200
            if page
            else 404
        )
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page if status == 200 else b"")

    def log_message(self, *_):
        pass
