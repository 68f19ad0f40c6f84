import pytest

import tomind
from tomind.maps.cache import Slot, digest
from tomind.maps.loader import read_table


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    (tmp_path / "ours.yaml").write_text("version: 1\nours.f: {unsupported: first}\n")
    return tmp_path / "ours.yaml"


def message_and_reads(table):
    reads = []
    slot = Slot("ours", digest(table.read_bytes()))
    if (entries := slot.load()) is None:
        reads.append(1)
        slot.store(entries := list(read_table(table)))
    (entry,) = entries
    return entry.unsupported.why, len(reads)


def test_entries_are_read_again_when_a_file_changes(table):
    assert [message_and_reads(table) for _ in range(2)] == [("first", 1), ("first", 0)]
    table.write_text(table.read_text().replace("first", "other"))
    assert message_and_reads(table) == ("other", 1)


def test_a_damaged_cache_is_replaced(table, tmp_path):
    message_and_reads(table)
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(file.read_bytes().replace(b"first", b"worst"))
    assert [message_and_reads(table) for _ in range(2)] == [("first", 1), ("first", 0)]


def test_no_cache_folder_is_needed(table, tmp_path):
    (tmp_path / "cache").touch()
    assert [message_and_reads(table) for _ in range(2)] == [("first", 1), ("first", 1)]


def test_a_process_sees_an_edit_to_a_table_of_ones_own(table, tmp_path):
    for message in ("first", "other"):
        table.write_text(f"version: 1\nours.f: {{unsupported: {message}}}\n")
        _, (finding,) = tomind.convert_code("import ours\nours.f()\n", maps=tmp_path)
        assert finding.message == message
