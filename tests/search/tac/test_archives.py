import gzip
import io
import shutil
import stat
import tarfile
import zipfile
from pathlib import Path

import pytest

from yueni.errors import InvalidInput
from yueni.search.tac import files
from yueni.search.tac.reading import read_corpus


def read(path):
    return read_corpus(Path(path), Path(path).name, "main")


def refusal(path):
    with pytest.raises(InvalidInput) as caught:
        read(path)
    return caught.value.code


def write_zip(path, name, content=b"<a/>", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr(name, content)
    return path


def write_tar(path, name, content=b"", **attributes):
    member = tarfile.TarInfo(name)
    member.size = len(content)
    for attribute, value in attributes.items():
        setattr(member, attribute, value)
    with tarfile.open(path, "w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return path


@pytest.mark.parametrize("format", ["zip", "tar", "gztar", "bztar", "xztar"])
@pytest.mark.parametrize("base", [".", "RTE6_DEVSET"])
def test_an_archive_reads_like_its_folder(corpus, tmp_path, format, base):
    root = corpus if base == "." else tmp_path
    assert read(shutil.make_archive(tmp_path / "packed", format, root, base)) == read(corpus)


def test_what_windows_and_macos_put_in_a_zip_is_harmless(corpus, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for path in corpus.rglob("*.xml"):
            name = path.relative_to(corpus)
            archive.writestr("corpus\\" + "\\".join(name.parts), path.read_bytes())
            archive.writestr(f"__MACOSX/{name.parent}/._{name.name}", b"\0\5\26\7")
    assert read(tmp_path / "a.zip") == read(corpus)


@pytest.mark.parametrize("name", ["../a.xml", "a/../../b", "/a.xml", "..\\a.xml", "C:\\a.xml"])
@pytest.mark.parametrize("write", [write_zip, write_tar])
def test_an_entry_outside_the_folder_is_refused(tmp_path, write, name):
    assert refusal(write(tmp_path / "a", name)) == "unsafe_archive"


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE])
def test_a_tar_with_a_link_is_refused(tmp_path, kind):
    assert refusal(write_tar(tmp_path / "a", "a.xml", type=kind, linkname="b")) == "unsafe_archive"


def test_a_zip_with_a_link_is_refused(tmp_path):
    link = zipfile.ZipInfo("a.xml")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert refusal(write_zip(tmp_path / "a.zip", link, b"b")) == "unsafe_archive"


@pytest.mark.parametrize("write", [write_zip, write_tar])
def test_expansion_past_the_limit_is_refused(tmp_path, monkeypatch, write):
    monkeypatch.setattr(files, "MOST_BYTES", 2**20)
    assert refusal(write(tmp_path / "a", "padding.bin", bytes(2**20 + 1))) == "archive_too_large"


def test_too_many_entries_are_refused(corpus, monkeypatch):
    monkeypatch.setattr(files, "MOST_ENTRIES", 5)
    assert refusal(shutil.make_archive(corpus, "zip", corpus)) == "archive_too_large"


def test_a_zip_method_with_no_bound_is_refused(tmp_path):
    assert (
        refusal(write_zip(tmp_path / "a", "a.xml", method=zipfile.ZIP_BZIP2)) == "invalid_archive"
    )


@pytest.mark.parametrize("format", ["zip", "gztar", "bztar", "xztar"])
def test_a_cut_archive_is_refused(corpus, format):
    path = Path(shutil.make_archive(corpus, format, corpus))
    path.write_bytes(path.read_bytes()[:-30])
    assert refusal(path) == "invalid_archive"


@pytest.mark.parametrize("content", [b"", b"hello", gzip.compress(b"hello")])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "a.zip").write_bytes(content)
    assert refusal(tmp_path / "a.zip") == "invalid_archive"
