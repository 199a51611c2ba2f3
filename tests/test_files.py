import errno

import pytest

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import MAX_TOML_BYTES, inside, read_json, read_toml, remove_drafts, whole, whole_folder


def abandon(path):
    """Leave a draft, as a process does that is killed while it writes."""
    with whole(path) as draft:
        draft.mkdir()
    return path.rename(draft)


def test_a_folder_replaces_the_drafts_of_its_own_name_only(tmp_path):
    abandon(tmp_path / "model[1]")
    other = abandon(tmp_path / "model[1]b")
    with whole_folder(tmp_path / "model[1]"):
        pass
    assert set(tmp_path.iterdir()) == {other, tmp_path / "model[1]"}


def test_removing_drafts_spares_other_hidden_files(tmp_path):
    abandon(tmp_path / ("é" * 120))
    (tmp_path / ".notes.partial").touch()
    remove_drafts(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [".notes.partial"]


def test_a_full_disk_names_the_file_and_keeps_the_old_one(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"old")
    with pytest.raises(Pix2CodeError, match=r"a\.txt: No space left\. Make room"), whole(path) as draft:
        draft.write_bytes(b"ne")
        raise OSError(errno.ENOSPC, "No space left")
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_toml, "#" * (MAX_TOML_BYTES + 1), "limit of 2 MB"),
        (read_toml, "a = " + "[" * 5000, "not valid TOML"),
        (read_toml, "a = " + "9" * 5000, "not valid TOML"),
        (read_toml, "a" + '.b."c"' * 100 + " = 1", "limit of 100 parts"),
        (read_json, "[" * 100_000, "not valid JSON"),
    ],
    ids=["size", "depth", "digits", "key", "json"],
)
def test_a_file_that_would_exhaust_its_parser_is_refused(tmp_path, read, text, message):
    (tmp_path / "a").write_text(text, encoding="utf-8")
    with pytest.raises(Pix2CodeError, match=message):
        read(tmp_path / "a")


def test_a_link_may_not_lead_out_of_the_folder(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/a").symlink_to(tmp_path / "b")
    with pytest.raises(Pix2CodeError, match="outside the folder"):
        inside(tmp_path / "kit", "a")
