import json
import sys

import pytest

from rrl_cli.core.errors import RrlWarning
from rrl_cli.study.findings import Findings


def test_findings_are_written_without_matplotlib_and_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.warns(RrlWarning, match=r"rrl-cli\[plots\]"):
        Findings("oracle", "Gains", {"top": 2}, ["A table."], plot=print).write(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["oracle.json", "oracle.md"]
    assert json.loads((tmp_path / "oracle.json").read_text()) == {"top": 2}
    assert ".png" not in (tmp_path / "oracle.md").read_text()
