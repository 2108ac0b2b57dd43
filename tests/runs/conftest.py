import json

import pytest


@pytest.fixture
def archive(tmp_path):
    """Three files of sentences that are already split, which spares each run the splitter's start-up."""
    folder = tmp_path / "archive"
    for name, count in (("a.jsonl", 1), ("b/c.jsonl", 400), ("d.jsonl", 2)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        records = ({"id": n, "sentences": [f"The café in {name} sued.", "Dismissed."]} for n in range(count))
        (folder / name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return folder


@pytest.fixture
def contents():
    """Every file under a folder, hidden ones too, with its bytes."""

    def read(folder):
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    return read
