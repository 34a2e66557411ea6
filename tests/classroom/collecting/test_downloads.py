import os

import pytest

from tests.classroom.classes import zipped
from tests.classroom.pupils import save
from tictactoe.classroom.collecting import downloads


@pytest.fixture
def listed(tmp_path):
    """List a zip, and return each file's content or its problem, by its path."""

    def listed(content):
        (tmp_path / "class.zip").write_bytes(content)
        (tmp_path / "unpacked").mkdir()
        files = downloads.list_download(tmp_path / "class.zip", tmp_path / "unpacked")
        return {file.path: file.problem or file.source.read_text() for file in files}

    return listed


def test_no_name_in_a_zip_leads_out_of_the_temporary_folder(listed, tmp_path):
    names = (
        "../up.py",
        f"{tmp_path.as_posix()}/full.py",
        "C:\\ann\\a.py",
        "./A.py",
        "a.py",
        "n" * 300,
    )
    found = listed(zipped({name: name for name in names}))
    assert found["../up.py"] == "its path leads out of the zip" and "C:/ann/a.py" in found
    assert (found["A.py"], found["a.py"], len(found)) == ("./A.py", "a.py", len(names))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "unpacked"]


def test_a_pupils_bad_zip_is_listed_with_its_problem_and_the_rest_are_read(listed):
    deep = zipped({"a.py": ""})
    for _ in range(downloads.MOST_NESTED):
        deep = zipped({"z.zip": deep})
    inner = {
        "ann.zip": zipped({"a.py": "mine"}),
        "bad.zip": zipped({"a.py": "mine"}).replace(b"mine", b"ours"),
        "cut.zip": zipped({"a.py": ""})[:-30],
        "empty.zip": zipped({}),
        "nested.zip": deep,
    }
    causes = "mine", "Bad CRC", "not a zip", "empty", "40 folders or zips deep"
    found = listed(zipped(inner))
    assert all(cause in text for cause, text in zip(causes, found.values(), strict=True))


@pytest.mark.parametrize(
    ("files", "cause", "unpacked"),
    [
        ({"big.py": "x" * 2001}, r"GB when unpacked\. Counting stopped at big\.py", 0),
        (
            {f"{n}.zip": zipped(dict.fromkeys("abcd", "")) for n in range(3)},
            "limit is 9 files.* at 1.zip/c",
            8,
        ),
    ],
)
def test_a_download_is_refused_before_more_than_the_limit_is_unpacked(
    listed, monkeypatch, tmp_path, files, cause, unpacked
):
    monkeypatch.setattr(downloads, "MOST_FILES", 9)
    monkeypatch.setattr(downloads, "MOST_BYTES", 2000)
    with pytest.raises(ValueError, match=cause):
        listed(zipped(files))
    assert len(list((tmp_path / "unpacked").iterdir())) == unpacked


def test_a_file_that_is_no_zip_is_refused(listed):
    with pytest.raises(ValueError, match=r"class\.zip: it cannot be unpacked"):
        listed(b"notes")


def test_git_and_an_environment_get_one_line_each_and_a_macs_names_are_read_as_utf8(listed):
    names = "a/.git/HEAD", "a/.git/config", "a/env/pyvenv.cfg", "a/env/lib/x.py", "Zo??.py"
    names += "a/", "a/.git/", "a/.git/refs/", "b/"
    found = listed(zipped(dict.fromkeys(names, "")).replace(b"Zo??", "Zoë".encode()))
    assert list(found) == ["Zoë.py", "a/.git", "a/env", "b/"]


@pytest.mark.skipif(os.name == "nt", reason="it needs links and a named pipe")
def test_links_in_a_loop_and_special_files_are_listed_and_not_followed():
    folder = save("ann/mine.py", "").parents[1]
    (folder / "ann/loop").symlink_to(folder)
    (folder / "up").symlink_to(folder.parent)
    os.mkfifo(folder / "ann/pipe.py")
    found = {file.path: bool(file.problem) for file in downloads.list_download(folder, None)}
    assert found == {"ann/loop": True, "ann/mine.py": False, "ann/pipe.py": True, "up": True}
