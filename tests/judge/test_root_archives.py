"""An archive is unpacked within the limits, and never outside its folder."""

import json
import stat
import tarfile

import pytest

from multi_lcb.judge.toolchains.roots import archives, tree
from multi_lcb.judge.toolchains.roots.tree import RootError
from tests.support.roots import file, hard_link, member, symlink, tar_bytes
from tests.support.upstreams import write_files

TWO_FILES = [file("a", b"a" * 2000), file("b", b"b" * 2000)]


@pytest.fixture
def outside(tmp_path):
    """A folder beside the root, which must stay as it is."""
    folder = write_files(tmp_path / "outside", {"kept": "kept"})
    before = (folder / "kept").stat()
    yield folder
    assert list(folder.iterdir()) == [folder / "kept"]
    after = (folder / "kept").stat()
    assert (after.st_ctime_ns, after.st_nlink) == (before.st_ctime_ns, 1)


@pytest.fixture
def unpack(tmp_path):
    def unpack(content):
        (tmp_path / "given").write_bytes(content)
        variables = archives.unpack(tmp_path / "given", tmp_path / "root")
        files = [path for path in (tmp_path / "root").rglob("*") if not path.is_symlink() and path.is_file()]
        return {str(path.relative_to(tmp_path / "root")): path.read_bytes() for path in files}, variables

    return unpack


def saved_image(*layers, architecture="amd64", images=1):
    config = {"os": "linux", "architecture": architecture, "config": {"Env": ["A=b=c"]}}
    names = [f"{number}/layer.tar" for number in range(len(layers))]
    manifest = [{"Config": "config.json", "Layers": names}] * images
    return tar_bytes(
        *(file(name, tar_bytes(*layer, compression="gz")) for name, layer in zip(names, layers, strict=True)),
        file("config.json", json.dumps(config).encode()),
        file("manifest.json", json.dumps(manifest).encode()),
    )


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_files_and_links_are_kept_without_privileges_or_devices(unpack, tmp_path, compression):
    members = [
        member("./", tarfile.DIRTYPE),
        member("./usr", tarfile.DIRTYPE, mode=0o500),
        symlink("./bin", "usr/bin"),
        file("./bin/su", b"program", mode=0o4700, mtime=1234),
        hard_link("./usr/bin/again", "./bin/su"),
        file("/absolute", b"data", mode=0o600),
        member("disk", tarfile.BLKTYPE),
        member("pipe", tarfile.FIFOTYPE),
    ]

    files, _ = unpack(tar_bytes(*members, compression=compression))

    root = tmp_path / "root"
    assert files == {"usr/bin/su": b"program", "usr/bin/again": b"program", "absolute": b"data"}
    assert sorted(path.name for path in root.iterdir()) == ["absolute", "bin", "usr"]
    modes = [stat.S_IMODE((root / name).stat().st_mode) for name in ("usr", "bin/su", "absolute")]
    assert modes == [0o755, 0o755, 0o644]
    assert (root / "bin/su").stat().st_mtime == 1234


def test_a_link_leads_where_it_would_inside_the_root(unpack, outside):
    members = [
        symlink("absolute", outside),
        file("absolute/one"),
        symlink("deep/relative", "../../../outside"),
        file("deep/relative/two"),
        symlink("replaced", outside / "kept"),
        file("replaced"),
        symlink("link", outside / "kept"),
        hard_link("copy of the link", "link"),
        file("copy of the link"),
    ]

    files, _ = unpack(tar_bytes(*members))

    assert set(files) == {f"{str(outside)[1:]}/one", "outside/two", "replaced", "copy of the link"}


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (lambda _: [file("../outside/new")], "not a path inside the root"),
        (lambda _: [file(".")], "not a path inside the root"),
        (lambda _: [hard_link("a", "../outside/kept")], "not a path inside the root"),
        (lambda outside: [hard_link("a", outside / "kept")], "not in the archive"),
        (lambda outside: [symlink("out", outside), hard_link("a", "out/kept")], "not in the archive"),
        (lambda _: [symlink("a", "b"), symlink("b", "a"), file("a/c")], "loop of links"),
        (lambda _: [file("a/" * 101 + "b")], "deeper than the limit of 100"),
        (lambda _: [file("a", pax_headers={"comment": "x" * 200_000})], "header .* limit of 128 KB"),
    ],
)
def test_what_would_leave_the_folder_or_pass_a_limit_is_refused(unpack, outside, members, message):
    with pytest.raises(RootError, match=message):
        unpack(tar_bytes(*members(outside)))


def test_a_huge_file_is_refused_by_its_header(unpack):
    info, _ = file("huge", size=33 << 30)

    with pytest.raises(RootError, match="larger than the limit of 32 GB"):
        unpack(info.tobuf())


@pytest.mark.parametrize(
    "content",
    [
        tar_bytes(*(member(name, tarfile.CHRTYPE) for name in "abcdefghi")),
        tar_bytes(file("a/b/c/d/e/f/g/h/i")),
        saved_image(*[[file(name) for name in "abcde"]] * 2),
    ],
    ids=["devices", "folders without entries", "layers together"],
)
def test_everything_counts_towards_the_limit_of_files(unpack, monkeypatch, content):
    monkeypatch.setattr(tree, "MOST_FILES", 8)

    with pytest.raises(RootError, match="more files than the limit of 8"):
        unpack(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a tar archive"),
        (b"PK\x03\x04" + b"zip" * 400, "not a tar archive"),
        (tar_bytes(*TWO_FILES)[:1000], "damaged or cut short"),
        (tar_bytes(*TWO_FILES)[:2560], "damaged or cut short"),
        (tar_bytes(*TWO_FILES).replace(b"b\0", b"c\0", 1), "damaged or cut short"),
        (tar_bytes(*TWO_FILES, compression="gz")[:-4], "damaged or cut short"),
        (tar_bytes(*TWO_FILES, compression="gz")[:-8] + bytes(8), "damaged or cut short"),
        (tar_bytes(file("oci-layout")), "--format docker-archive"),
        (tar_bytes(file("manifest.json", b"{}")), "'manifest.json' is not in the format of `podman save`"),
        (saved_image([file("a")], architecture="arm64"), "for 'linux/arm64', and the judge needs"),
        (saved_image([file("a")], images=2), "holds 2 images"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_used_says_why(unpack, content, message):
    with pytest.raises(RootError, match=message):
        unpack(content)


def test_a_layer_hides_what_is_below_it_and_nothing_else(unpack, outside):
    lower = [file(name) for name in ("gone", "stays", "folder/a", "emptied/old", "target/stays")]
    lower += [symlink("was a link", "target"), symlink("out", outside), symlink("out too", outside)]
    upper = [
        file(".wh.gone"),
        file(".wh.folder"),
        file("emptied/new"),
        file("emptied/.wh..wh..opq"),
        member("was a link", tarfile.DIRTYPE),
        file("was a link/.wh..wh..opq"),
        file("out/.wh.kept"),
        file("out/.wh..wh..opq"),
        file(".wh.out too"),
        file("stays", b"changed"),
    ]

    files, variables = unpack(saved_image(lower, upper))

    assert files == {"stays": b"changed", "emptied/new": b"x", "target/stays": b"x"}
    assert variables == {"A": "b=c"}


@pytest.mark.parametrize("name", [".wh...", ".wh..", ".wh."])
def test_a_whiteout_cannot_name_the_root_or_its_parent(unpack, outside, name):
    with pytest.raises(RootError, match="not a path inside the root"):
        unpack(saved_image([file("a")], [file(name)]))
