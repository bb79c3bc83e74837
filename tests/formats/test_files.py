import stat

import pytest

from yueni.formats.files import write_whole


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("earlier", [0o600, 0o640, 0o664])
def test_a_file_keeps_its_mode_and_is_private_meanwhile(tmp_path, earlier):
    path = tmp_path / "out.csv"
    path.touch()
    path.chmod(earlier)

    def content():
        assert [mode(each) for each in tmp_path.iterdir() if each != path] == [0o600]
        yield b"new"

    write_whole(path, content())
    assert (path.read_bytes(), mode(path)) == (b"new", earlier)


def test_a_new_file_gets_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    write_whole(tmp_path / "new", [b"new"])
    assert mode(tmp_path / "new") == mode(tmp_path / "usual")


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    write_whole(tmp_path / "link", [b"new"])
    assert ((tmp_path / "private").read_bytes(), mode(tmp_path / "link")) == (b"new", 0o600)


def test_a_failure_leaves_the_folder_as_it_was(tmp_path):
    for name in ("out", "out.partial"):
        (tmp_path / name).write_text("earlier")
    with pytest.raises(ZeroDivisionError):
        write_whole(tmp_path / "out", (bytes(1 // n) for n in (1, 0)))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"] * 2
