import pytest

from rrl_cli.pipeline.rows import encode


@pytest.fixture
def export(rrl):
    """Pipes records through `rrl export --to ...`."""
    return lambda records, to, *options: rrl("export", "--to", to, *options, stdin=encode(records))
