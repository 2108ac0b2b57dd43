import json
import random
import sys
from pathlib import Path

import blueprints
import numpy as np
import pytest
import tiny
import torch

from rrl_cli.core.reporting import SILENT
from rrl_cli.core.settings import EngineName, TrainingSettings
from rrl_cli.corpus.named import Corpus
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint
from rrl_cli.model.names import open_model
from rrl_cli.model.networks.network import Tokenized
from rrl_cli.training import thresholds
from rrl_cli.training.learning import body_of
from rrl_cli.training.loop.examples import Lesson, splice
from rrl_cli.training.loop.schedule import Example
from rrl_cli.training.loop.trainer import Aim, Trainer

SWAPPED = {"FAC": "ISSUE", "ISSUE": "FAC", "RPC": "RPC"}
QUICK = "--epochs", 4, "--learning-rate", 0.003, "--space-steps", 0


def relabelled(folder, names):
    for seed, split in enumerate(("train", "dev", "test")):
        documents = tiny.documents(24, seed, noise=0)
        tiny.write(folder / f"{split}.jsonl", (d | {"labels": [names[x] for x in d["labels"]]} for d in documents))
    return folder / "train.jsonl", "--dev", folder / "dev.jsonl", "--test", folder / "test.jsonl"


@pytest.fixture(scope="module")
def swapped(rrl, tiny_model, tmp_path_factory):
    """A folder with a corpus whose habits are not the start's, and a `model` whose head has learnt them."""
    folder = tmp_path_factory.mktemp("swapped")
    data = relabelled(folder / "court", SWAPPED)
    result = rrl("train", *data, "--from", tiny_model, "--head-only", *QUICK, "-o", folder / "model")
    assert result.code == 0, result.err
    return folder


def test_the_head_learns_and_the_encoder_stays(rrl, tiny_model, swapped):
    old, new = (open_model(folder).classifier.weights for folder in (tiny_model, swapped / "model"))
    assert {name.partition(".")[0] for name in old if not np.array_equal(old[name], new[name])} == {"head"}
    rows = rrl("label", swapped / "court" / "test.jsonl", "-m", swapped / "model").rows
    gold = [SWAPPED[label] for document in tiny.documents(24, 2, noise=0) for label in document["labels"]]
    assert np.mean([row["label"] == label for row, label in zip(rows, gold, strict=True)]) > 0.9
    assert sorted(path.name for path in swapped.iterdir()) == ["court", "model"]


def test_the_card_has_the_test_scores_that_evaluate_gives(rrl, swapped):
    result = rrl("evaluate", swapped / "court" / "test.jsonl", "-m", swapped / "model", "--json")
    score = open_model(swapped / "model").description.scores[-1]
    assert (score.corpus, score.weighted_f1) == ("court/test", round(result.json["weighted_f1"], 4))
    assert score.flagged == round(1 - result.json["unflagged"]["coverage"], 4)
    assert "flatter" not in result.err and "the head alone" in (swapped / "model" / "README.md").read_text()


def test_a_new_head_on_fewer_layers_in_int8(rrl, train, tmp_path):
    train(tmp_path / "deep", "--backbone", tiny.backbone(tmp_path / "backbone", "modernbert"))
    command = "train", *relabelled(tmp_path / "court", SWAPPED), "--from", tmp_path / "deep", "--head-only", *QUICK
    assert "only 2" in rrl(*command, "--layers", 3, "-o", tmp_path / "model").err
    made = rrl(*command, "--new-head", "--layers", 1, "--int8", "-o", tmp_path / "model")
    assert made.code == 0, made.err
    model = open_model(tmp_path / "model")
    assert model.description.scores[-1].accuracy > 0.9 and model.description.network.head_layers == 2
    assert not any(".layers.1." in name for name in model.classifier.weights)
    blueprint = Blueprint.of(model.classifier, None)
    default, rough, exact = (
        blueprints.logits(blueprints.opened(blueprint, EngineName(name))) for name in ("auto", "int8", "onnx")
    )
    assert (default == rough).all() and (default != exact).any()


def test_it_learns_labels_of_its_own(rrl, tiny_model, tmp_path):
    data = relabelled(tmp_path, {"FAC": "STORY", "ISSUE": "QUESTION", "RPC": "RPC"})
    assert rrl("train", *data, "--from", tiny_model, "--head-only", *QUICK, "-o", tmp_path / "model").code == 0
    about = open_model(tmp_path / "model").description
    assert sorted(about.codes) == ["QUESTION", "RPC", "STORY"] and about.scores[-1].accuracy > 0.9


@pytest.mark.parametrize("engine", ["onnx", "torch"])
def test_kept_vectors_serve_every_head_on_that_encoder(rrl, tiny_model, swapped, tmp_path, monkeypatch, engine):
    command = "evaluate", swapped / "court" / "test.jsonl", "--json", "--engine", engine, "-m"
    wanted = rrl(*command, swapped / "model").json
    rrl(*command, tiny_model, "--vectors", tmp_path)
    monkeypatch.delattr(choice, "open_engine")
    found = rrl(*command, swapped / "model", "--vectors", tmp_path).json
    assert (found["confusion"], found["reranking"]) == (wanted["confusion"], wanted["reranking"])
    assert found["ece"] == pytest.approx(wanted["ece"], abs=1e-3)


def test_another_encoder_has_other_vectors_and_damage_is_named(rrl, train, tiny_model, corpus, tmp_path):
    train(tmp_path / "other", "--seed", 5)
    command = "evaluate", f"{corpus / 'test.jsonl'}:2", "--vectors", tmp_path / "kept", "--engine", "torch", "-m"
    assert [rrl(*command, model).code for model in (tiny_model, tmp_path / "other")] == [0, 0]
    files = list((tmp_path / "kept").glob("*/*"))
    assert len(files) == 4
    for file in files:
        file.write_bytes(b"cut")
    assert "are damaged" in rrl(*command, tiny_model).err


def test_what_it_cannot_go_with_is_refused(rrl, train, tiny_model, corpus, tmp_path):
    command = "train", corpus / "train.jsonl", "--head-only", "-o", tmp_path / "model"
    train(tmp_path / "windows", "--context", "none")
    assert "Name one with --from" in rrl(*command).err
    assert "packed architecture" in rrl(*command, "--from", tmp_path / "windows").err
    assert "--recut" in rrl(*command, "--from", tiny_model, "--recut", 0.3).err


def test_a_list_of_labels_is_shared_out_as_the_guide_would():
    allowed = np.array([[True, True, False], [False, False, True], [False, False, False]])
    network = torch.nn.Module()
    network.logits, network.device = torch.nn.Parameter(torch.zeros(3, 3)), torch.device("cpu")
    network.forward = lambda passages: network.logits
    example = Example(None, allowed, np.log(np.float32([[0.1, 0.3, 0.6]] * 3)))
    Trainer(network, TrainingSettings(), Aim(), None, SILENT)._loss([example]).backward()
    targets = 1 / 3 - network.logits.grad
    np.testing.assert_allclose(targets, [[0.25, 0.75, 0], [0, 0, 1], [0.1, 0.3, 0.6]], atol=1e-6)


@pytest.mark.parametrize(
    ("labels", "body"),
    [
        ("PREAMBLE PREAMBLE FAC RPC", range(2, 4)),
        ("OTHER METHODS OTHER OTHER", range(2)),
        ("PREAMBLE PREAMBLE", range(2)),
        ("OTHER OTHER", range(1)),
    ],
)
def test_the_body_lies_between_front_and_back_matter(labels, body):
    assert body_of([(label,) for label in labels.split()]) == body


def test_splicing_keeps_each_sentence_with_its_target():
    def reading(first, count, body):
        numbers = np.arange(first, first + count)[:, None]
        return Lesson(Tokenized(numbers.tolist(), numbers, []), -numbers, body)

    own, front, back = reading(0, 5, range(1, 5)), reading(10, 6, range(3, 6)), reading(20, 4, range(2))
    for seed in range(20):
        made = splice(own, [front], [back], random.Random(seed))
        numbers = [number for (number,) in made.document.tokens]
        assert numbers[-6:] == [1, 2, 3, 4, 22, 23] and numbers[0] == 10 and set(numbers[:-6]) <= {10, 11, 12}
        assert (made.allowed == -made.document.features).all() and (-made.allowed).tolist() == made.document.tokens


def test_a_corpus_can_be_cut_to_its_first_documents(corpus):
    whole, part, beyond = (Corpus.read(Path(f"{corpus / 'train.jsonl'}{end}")) for end in ("", ":3", ":900"))
    assert (part.name, part.documents) == (f"{whole.name}:3", whole.documents[:3]) and beyond == whole


def test_calibration_can_have_corpora_of_its_own(train, corpus, tmp_path):
    train(tmp_path / "model", "--calibrate-on", f"{corpus / 'dev.jsonl'}:9")
    sizes = {use.use: use.documents for use in open_model(tmp_path / "model").description.corpora}
    assert (sizes["dev"], sizes["calibration"]) == (24, 9)


def test_calibration_reads_no_cosine_of_a_sentence_that_is_never_hard():
    generator = np.random.default_rng(0)
    logits, cosines = generator.normal(size=(2, 300, 4))
    allowed = np.eye(4, dtype=bool)[(logits + generator.normal(size=logits.shape)).argmax(1)]
    rest = allowed, np.arange(300) // 10, np.zeros(300, int)
    whole = thresholds.Sample(logits, cosines, *rest)
    hard = thresholds.ever_hard(whole)
    part = thresholds.Sample(logits, cosines * hard[:, None], *rest)
    assert not hard.all() and thresholds.fit(part, 0.9) == thresholds.fit(whole, 0.9)
    np.testing.assert_equal(*(thresholds.cross_validate(sample, 0.9).confidence for sample in (whole, part)))


@pytest.mark.parametrize("helps", [True, False])
def test_reranking_is_the_default_only_where_it_helps(rrl, tiny_model, tmp_path, monkeypatch, helps):
    documents = list(tiny.documents(120, 3, noise=0.3))
    codes = open_model(tiny_model).description.codes
    right = np.eye(3)[[codes.index(label) for document in documents for label in document["labels"]]]
    logits = 0.3 * right + np.random.default_rng(0).normal(size=right.shape)
    monkeypatch.setattr("rrl_cli.training.calibrate.examine", lambda *_: logits)
    monkeypatch.setattr("rrl_cli.training.calibrate.cosines_in", lambda *_: right if helps else np.ones_like(right))
    result = rrl("calibrate", tiny.write(tmp_path / "dev.jsonl", documents), "-m", tiny_model, "-o", tmp_path / "model")
    assert open_model(tmp_path / "model").calibration.rerank == helps == ("so it is on" in result.err)


def test_one_command_builds_a_teacher_and_then_its_student(backbone, tmp_path, monkeypatch, rrl):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    import build_models

    def run(command, cwd, check):
        with monkeypatch.context() as patched:
            patched.chdir(cwd)
            ran.append(rrl(*command[3:]).code)

    ran, shared = [], 'corpora = ["court/train.jsonl"]\ndev = "court/dev.jsonl"\nepochs = 1\nspace-steps = 0\n'
    (tmp_path / "teacher.toml").write_text(f"{shared}backbone = {json.dumps(str(backbone))}")
    (tmp_path / "pupil.toml").write_text(f'{shared}teacher = "teacher"\nfrom = "teacher"\nhead-only = true')
    relabelled(tmp_path / "corpora" / "court", SWAPPED)
    options = tmp_path / "corpora", "-o", tmp_path / "built", "--settings", tmp_path, "--only", "pupil"
    monkeypatch.setattr(sys, "argv", ["build_models.py", *map(str, options)])
    monkeypatch.setattr(build_models.subprocess, "run", run)
    build_models.main()
    build_models.main()
    teacher, pupil = (open_model(tmp_path / "built" / name) for name in ("teacher", "pupil"))
    assert ran == [0, 0] and pupil.description.parent == teacher.tag
