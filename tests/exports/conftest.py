import csv
import io

import pytest

from rrl_cli.pipeline.rows import encode


@pytest.fixture
def export(rrl):
    """Pipes records through `rrl export --to ...`."""
    return lambda records, to, *options: rrl("export", "--to", to, *options, stdin=encode(records))


@pytest.fixture
def table(export):
    """The rows of `--to table` on stdout, and what was said on stderr."""

    def run(records, *options):
        result = export(records, "table", *options)
        assert result.code == 0, result.err
        return list(csv.DictReader(io.StringIO(result.out.removeprefix("\ufeff"), newline=""))), result.err

    return run
