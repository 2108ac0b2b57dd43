import re
import tomllib

import pytest

from rrl_cli.model.names import NAMES, SHIPPED, open_model


@pytest.fixture
def settings(corpus, backbone, tmp_path, monkeypatch):
    monkeypatch.chdir(corpus)

    def write(more, encoding="utf-8"):
        start = f"corpora = ['train.jsonl']\ndev = 'dev.jsonl'\nbackbone = '{backbone}'\nspace-steps = 0\n"
        (tmp_path / "settings.toml").write_text(start + more, encoding, newline="\r\n")
        return "train", "--settings", tmp_path / "settings.toml", "-o", tmp_path / "model"

    return write


def test_a_file_trains_what_the_command_does_and_fills_the_card(rrl, train, settings, corpus, tmp_path):
    card = f"[card]\npurpose = 'Léases'\nnot_for = ['Wills']\ncredits = {{ {corpus.name} = 'A generator' }}\n"
    command = settings(f"epochs = 9\nrecut = 0.5\nconfirmed-only = false\n{card}", "utf-8-sig")
    assert rrl(*command, "--epochs", 1).code == train(tmp_path / "typed", "--recut", 0.5).code == 0
    made = open_model(tmp_path / "model")
    assert made.fingerprint == open_model(tmp_path / "typed").fingerprint
    assert (made.description.purpose, made.description.not_for) == ("Léases", ("Wills",))
    assert {use.credit for use in made.description.corpora} == {"A generator"}


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("epoch = 1", "`epoch` is no option"),
        ("epochs = 0", "epochs"),
        ("epochs = 1.5", "epochs"),
        ("epochs = [1, 2]", "takes one value"),
        ("epochs = x", "line 5"),
        ("[card]\nlicense = 'MIT'", "card.license"),
    ],
)
def test_a_wrong_setting_is_named(rrl, settings, tmp_path, more, cause):
    result = rrl(*settings(more))
    assert (result.code, (tmp_path / "model").exists()) == (2, False) and cause in result.err


@pytest.mark.parametrize("name", NAMES)
def test_each_shipped_model_is_what_its_settings_file_describes(name):
    wanted, model = tomllib.loads((SHIPPED / f"{name}.toml").read_text("utf-8")), open_model(name)
    about = model.description
    numbers = {key.replace("-", "_"): value for key, value in wanted.items() if isinstance(value, int | float)}
    assert not numbers.pop("space_steps")  # so the start's label space is kept
    parts = about.network, about.training, model.calibration
    assert {key: next(getattr(part, key) for part in parts if hasattr(part, key)) for key in numbers} == numbers
    trained_on = {use.name for use in about.corpora if use.use == "training"}
    assert trained_on >= {re.sub(r"\.jsonl(\.gz)?", "", path) for path in wanted["corpora"]}
    assert (model.name, about.purpose) == (name, wanted["card"]["purpose"])
    assert about.parent.partition("@")[0] == wanted["from"].rpartition("/")[2]
    assert about.teacher == (open_model(wanted["teacher"]).tag if "teacher" in wanted else "")
