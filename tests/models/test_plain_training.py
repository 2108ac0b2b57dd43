"""`rrl train` with no options, from tiny light models that have the shipped ones' names."""

import shutil

import numpy as np
import pytest
import tiny

from rrl_cli.core.labels import ABSTRACT
from rrl_cli.model import names
from rrl_cli.model.names import open_model
from rrl_cli.training import starts

STUDY = [
    "Moss thrives on shaded limestone, but its growth on mortar is unknown.",
    "We aimed to measure moss growth on shaded mortar.",
    "Twelve plots were sampled weekly and biomass was measured.",
    "Biomass increased significantly on shaded plots.",
    "These findings suggest that shade promotes moss growth.",
    "Funding came from the botany foundation.",
]
CODES = [label.code for label in ABSTRACT]
OWN = ["background", "aim", "design", "outcome", "outcome", "Other"]


def abstracts(count, labels, seed=0):
    for number in range(count):
        yield {"sentences": [f"{sentence} {seed} {number}" for sentence in STUDY], "labels": labels}


@pytest.fixture(scope="module")
def shipped_folder(rrl, backbone, light_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    path = tiny.write(tmp_path_factory.mktemp("moss") / "moss.jsonl", abstracts(24, CODES))
    light = "--backbone", "light", "--word-vectors", backbone, "--epochs", 2
    assert rrl("train", path, "-o", folder / "abstract-fast", *light).code == 0
    shutil.copytree(folder / "abstract-fast", folder / "abstract")
    for name in ("judgment", "judgment-fast"):
        shutil.copytree(light_model, folder / name)
    return folder


@pytest.fixture(autouse=True)
def shipped(shipped_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(names, "SHIPPED", shipped_folder)
    monkeypatch.setattr(starts, "has_gpu_driver", lambda: False)
    monkeypatch.chdir(tmp_path)
    for seed, (split, count) in enumerate({"train": 24, "dev": 5, "test": 7}.items(), 1):
        tiny.write(tmp_path / f"moss/{split}_clean.jsonl", abstracts(count, OWN, seed))


def words(text):
    return " ".join(text.split())


def test_a_dry_run_prints_the_plan_and_writes_nothing(rrl, tmp_path):
    said = words(rrl("train", "moss", "-o", "new/model", "--dry-run").out).replace("\\", "/")
    for line in ("train moss/train_clean.jsonl 24 144", "test moss/test_clean.jsonl 7 42", "outcome 48 10 14"):
        assert line in said
    assert "for abstracts" in said and "from abstract-fast@" in said and "Expected time" in said
    assert [path.name for path in tmp_path.iterdir()] == ["moss"]


def test_the_expected_time_allows_for_stored_vectors_only_if_there_are_some(rrl, tmp_path):
    command = "train", "moss", "-o", "model", "--from", "abstract-fast", "--head-only", "--vectors", "kept", "--dry-run"
    assert "take less" not in words(rrl(*command).out)
    (tmp_path / "kept").mkdir()
    assert "take less" in words(rrl(*command).out)


def test_own_labels_make_a_model_for_abstracts_from_a_folder_of_splits(rrl, tmp_path):
    made = rrl("train", "moss", "-o", "model", "--epochs", 2)
    assert made.code == 0 and made.err.index("Expected time") < made.err.index("Epoch 1")
    about = open_model("model").description
    assert (about.kind, about.parent, set(about.codes)) == ("abstract", open_model("abstract-fast").tag, set(OWN))
    own = {use.use: use.documents for use in about.corpora if use.name.startswith("moss/")}
    assert own == {"training": 24, "dev": 5, "calibration": 5, "test": 7}
    scored = rrl("evaluate", "moss", "-m", "model", "--json").json
    assert (scored["documents"], scored["accuracy"]) == (7, 1)
    (tmp_path / "a.txt").write_text(f"METHODS: {STUDY[2]}\n\nRESULTS: {STUDY[3]}")
    (row,) = rrl("label", "a.txt", "-m", "model", "--per", "document").rows
    assert row["outcome"] == "" and {sentence["label"] for sentence in row["sentences"]} <= set(OWN)


def test_a_label_that_differs_only_by_case_keeps_what_the_start_learnt(rrl):
    assert rrl("train", "moss", "-o", "model", "--epochs", 1, "--learning-rate", 0).code == 0
    old, new = open_model("abstract-fast"), open_model("model")
    row = new.classifier.weights["head.out.weight"][new.description.codes.index("background")]
    np.testing.assert_equal(row, old.classifier.weights["head.out.weight"][0])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--kind", "judgment"], "for judgments; change that with --kind. It goes on from judgment-fast@"),
        (["--kind", "any"], "for documents of any kind"),
        (["--device", "cuda"], "from abstract@"),
        (["--context", "none"], "new model on the backbone sentence-transformers/all-MiniLM"),
        (["--map", "aim,design=plan"], "plan 48 10 14"),
    ],
)
def test_options_change_the_plan(rrl, options, expected):
    assert expected in words(rrl("train", "moss", "-o", "model", "--dry-run", *options).out)


def test_a_test_split_that_is_named_for_training_is_warned_of(rrl):
    result = rrl("train", "moss/train_clean.jsonl", "moss/test_clean.jsonl", "-o", "model", "--dry-run")
    assert "named as a test split" in words(result.err)


def test_a_few_corrections_are_all_learnt_from_and_keep_the_model_near_its_start(rrl, tmp_path):
    path = tiny.write(tmp_path / "few.jsonl", abstracts(5, ["objective", "objective", None, None, None, None]))
    for name, options in (("held", ["--hold", 0.25]), ("free", ["--hold", 0])):
        made = rrl("train", path, "-o", name, *options)
        assert made.code == 0 and "of the rest" not in made.err and "Warning" not in made.err
    start, held, free = map(open_model, ("abstract-fast", "held", "free"))
    assert (held.description.codes, held.calibration, held.description.scores) == (CODES, start.calibration, ())
    assert held.description.corpora[1].documents == 5
    before, between, after = (
        one.classifier.weights["head.project.weight"].astype(float) for one in (start, held, free)
    )
    assert np.abs(after - before).max() > 1e-3
    np.testing.assert_allclose(between, 0.25 * before + 0.75 * after, atol=1e-4)
    labels = [row["label"] for row in rrl("label", path, "-m", "free").rows[:6]]
    assert labels == ["OBJECTIVE", *CODES[1:]]


@pytest.mark.parametrize(
    ("labels", "options"),
    [(CODES, ["--map", "conclusions=results"]), (["other", "other", "other", "results", "results", "other"], [])],
    ids=["merged", "coarser"],
)
def test_a_few_documents_in_a_smaller_scheme_do_not_keep_the_starts_other_labels(rrl, tmp_path, labels, options):
    path = tiny.write(tmp_path / "few.jsonl", abstracts(12, labels))
    said = rrl("train", path, "-o", "model", "--dry-run", *options).out
    assert "RESULTS" in said and "CONCLUSIONS" not in said


def test_calibrate_takes_the_model_for_the_corpus_and_the_dev_split(rrl):
    renames = "--map", "aim=OBJECTIVE,design=METHODS", "--map", "outcome=RESULTS|CONCLUSIONS"
    result = rrl("calibrate", "moss", "-o", "model", *renames)
    assert result.code == 0 and "`abstract`" in result.err and "on 30 sentences" in words(result.err)
    assert "count as wrong" not in result.err


def test_help_opens_with_ten_options(rrl):
    import typer

    from rrl_cli.cli.app import app

    options = typer.main.get_command(app).commands["train"].params[1:]
    assert sum(option.rich_help_panel is None for option in options) == 10
