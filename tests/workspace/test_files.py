import pytest

from becausal.runtime.files import FileStore
from becausal.schema.errors import Unavailable


def test_removing_a_file_takes_what_a_killed_writer_left_of_it_and_nothing_else(tmp_path):
    store = FileStore(str(tmp_path))
    secret, other = store.put(b"secret"), store.put(b"other")
    (tmp_path / secret[:2] / f"{secret}.0f.partial").write_bytes(b"sec")

    store.remove(secret)
    store.remove("0" * 64)

    assert [file.name for file in tmp_path.glob("*/*")] == [other]


def test_a_store_that_fails_says_why_and_that_it_may_be_tried_again(tmp_path):
    (tmp_path / "mount").touch()
    with pytest.raises(Unavailable, match=r"Not a directory.*try again"):
        FileStore(str(tmp_path / "mount" / "files")).put(b"memo")
