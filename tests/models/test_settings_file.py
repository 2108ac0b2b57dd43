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
    command = settings(f"kind = 'any'\nepochs = 9\nrecut = 0.5\nconfirmed-only = false\n{card}", "utf-8-sig")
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


def chain(name):
    """A model's settings, and then those of each start that is built with it."""
    wanted = tomllib.loads((SHIPPED / f"{name}.toml").read_text("utf-8"))
    return [wanted, *(chain(wanted["from"]) if (SHIPPED / f"{wanted.get('from')}.toml").exists() else [])]


def named(paths):
    return {re.sub(r"\.jsonl(\.gz)?", "", path) for path in paths}


@pytest.mark.parametrize("name", NAMES)
def test_each_shipped_model_is_what_its_settings_files_describe(name):
    (wanted, *_), model = (stages := chain(name)), open_model(name)
    about, first = model.description, stages[-1]
    numbers = {key.replace("-", "_"): value for key, value in wanted.items() if isinstance(value, int | float)}
    assert numbers.pop("new_head", False) == (about.training.head_only and about.network.head_layers > 1)
    assert bool(numbers.pop("space_steps", 0)) == bool(model.space and model.space.network)
    parts = about.network, about.training, model.calibration
    assert {key: next(getattr(part, key) for part in parts if hasattr(part, key)) for key in numbers} == numbers
    used = {
        use: {own.name for own in about.corpora if own.use == use} for use in ("training", "dev", "calibration", "test")
    }
    trained_on = named(path for stage in stages for path in stage["corpora"])
    assert used.pop("training") >= trained_on if "from" in first else used.pop("training") == trained_on
    calibrated_on = wanted.get("calibrate-on", wanted["dev"])
    assert used == {"dev": named(wanted["dev"]), "calibration": named(calibrated_on), "test": named(wanted["test"])}
    assert (model.name, about.purpose) == (name, wanted["card"]["purpose"])
    assert about.network.light == (first.get("backbone") == "light")
    assert about.parent.partition("@")[0] == wanted.get("from", "").rpartition("/")[2]
    assert about.teacher == (open_model(wanted["teacher"].removeprefix("./")).tag if "teacher" in wanted else "")
