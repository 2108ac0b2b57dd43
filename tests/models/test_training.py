import json
import random
import re

import numpy as np
import pytest
import tiny

from rrl_cli.annotate import annotate_given
from rrl_cli.core.settings import NetworkSettings, Pretrained, Runtime, TrainingSettings
from rrl_cli.corpus.named import Corpus, documents_of, hold_out
from rrl_cli.model.names import open_model
from rrl_cli.model.networks import architectures, devices, weights
from rrl_cli.model.networks.network import Passage, Tokenized
from rrl_cli.training.loop import trainer as training
from rrl_cli.training.loop.examples import Lesson, recut
from rrl_cli.training.loop.schedule import plan_epoch


def weights_of(folder):
    return open_model(folder).classifier.digest


def test_a_trained_model_has_learnt_and_says_how_well(rrl, tiny_model, corpus):
    report = rrl("evaluate", corpus / "test.jsonl", "-m", tiny_model, "--json").json
    assert min(report[key] for key in ("accuracy", "macro_f1", "weighted_f1")) > 0.8
    assert report["ece"] < 0.2
    tables = rrl("evaluate", corpus / "test.jsonl", "-m", tiny_model).out
    assert all(title in tables for title in ("Per label", "Confusion", "before → after", "against coverage"))


@pytest.mark.parametrize("rerank", ["--rerank", "--no-rerank"])
def test_evaluate_scores_the_labels_that_label_gives(rrl, tiny_model, corpus, rerank):
    rows = rrl("label", corpus / "test.jsonl", "-m", tiny_model, rerank).rows
    gold = [label for document in tiny.documents(24, 2) for label in document["labels"]]
    report = rrl("evaluate", corpus / "test.jsonl", "-m", tiny_model, rerank, "--json").json
    assert report["accuracy"] == np.mean([row["label"] == label for row, label in zip(rows, gold, strict=True)])
    assert report["reranking"]["hard"]["sentences"] == sum(row["hard"] for row in rows)
    assert report["unflagged"]["coverage"] == np.mean([not row["review"] for row in rows])


def test_the_seed_decides_the_weights(train, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(tmp_path / name, "--seed", seed)
    assert weights_of(tmp_path / "a") == weights_of(tmp_path / "b") != weights_of(tmp_path / "c")


def test_an_interrupted_run_resumes_to_the_same_weights(train, tmp_path, monkeypatch):
    train(tmp_path / "whole", "--epochs", 2)
    learn = training.Trainer._learn

    def interrupted(self, *arguments):
        if self.state.step == 25:
            raise KeyboardInterrupt
        learn(self, *arguments)

    with monkeypatch.context() as patched:
        patched.setattr(training, "CHECKPOINT_SECONDS", 0)
        patched.setattr(training.Trainer, "_learn", interrupted)
        assert train(tmp_path / "broken", "--epochs", 2).code == 130
    assert "Resuming from step 25" in train(tmp_path / "broken", "--epochs", 2).err
    assert weights_of(tmp_path / "broken") == weights_of(tmp_path / "whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken", "whole"]


def test_the_best_epoch_is_kept_and_not_the_last(train, tmp_path, monkeypatch):
    close, scores, seen = training.TrainingState.close_epoch, iter([0.5, 0.9, 0.7]), []
    monkeypatch.setattr(
        training.TrainingState,
        "close_epoch",
        lambda self, _, now, n: seen.append(now) or close(self, next(scores), now, n),
    )
    assert "Keeping epoch 2" in train(tmp_path / "model", "--epochs", 3).err
    np.testing.assert_equal(open_model(tmp_path / "model").classifier.weights, weights.halved(seen[1]))


@pytest.mark.parametrize(
    ("options", "architecture", "window"),
    [
        (["--context", "bm25", "-k", "N", "--order", "relevance"], "encoder", ["bm25", None, "relevance"]),
        (["--architecture", "hsln", "-k", 2], "hsln", ["surrounding", 2, "document"]),
        (["--architecture", "hsln-crf"], "hsln-crf", ["document", 6, "document"]),
    ],
)
def test_every_architecture_learns_and_is_recorded(train, rrl, corpus, tmp_path, options, architecture, window):
    assert train(tmp_path / "model", "--epochs", 3, "--learning-rate", 0.01, *options).code == 0
    network = json.loads((tmp_path / "model/model.json").read_text())["network"]
    assert (network["architecture"], [network["window"][key] for key in ("context", "k", "order")]) == (
        architecture,
        window,
    )
    assert rrl("evaluate", corpus / "test.jsonl", "-m", tmp_path / "model", "--json").json["accuracy"] > 0.65


def test_a_few_long_documents_still_make_many_steps(backbone):
    network = architectures.build(NetworkSettings(Pretrained(str(backbone))), 2, Runtime())
    lesson = Lesson(
        network.prepare(annotate_given(["The tenant left in May."] * 1500, False)),
        np.ones((1500, 2), dtype=bool),
        range(1500),
    )
    steps = plan_epoch(network, [lesson] * 3, TrainingSettings(crop=0), 0)
    assert len(steps) >= 24
    assert sum(len(example.allowed) for step in steps for example in step) == 4500


def test_labelling_uses_the_context_that_training_did(train, rrl, tmp_path):
    train(tmp_path / "model", "--context", "before", "-k", 1)
    same = ["Rent was paid late.", "Was notice given?"]
    path = tiny.write(tmp_path / "in.jsonl", [{"sentences": [first, *same]} for first in ("We order costs.", "Is it?")])
    confidence = [row["confidence"] for row in rrl("label", path, "-m", tmp_path / "model").rows]
    assert confidence[1] != confidence[4]
    assert confidence[2] == pytest.approx(confidence[5], abs=1e-4)


def test_fine_tuning_starts_from_the_model_and_takes_new_labels(rrl, tiny_model, tmp_path):
    renamed = [d | {"labels": [x.replace("RPC", "Order") for x in d["labels"]]} for d in tiny.documents(12)]
    path, options = (
        tiny.write(tmp_path / "new.jsonl", renamed),
        ["--epochs", 1, "--space-steps", 0, "--learning-rate", 0],
    )
    assert rrl("train", path, "--from", tiny_model, "-o", tmp_path / "model", *options).code == 0
    old, new = open_model(tiny_model), open_model(tmp_path / "model")
    assert (new.description.codes, new.description.parent) == (["FAC", "ISSUE", "Order"], old.tag)
    adapters = [name for name in old.classifier.weights if name.startswith("encoder.")]
    np.testing.assert_equal(*([model.classifier.weights[name] for name in adapters] for model in (old, new)))


@pytest.mark.parametrize("harmful", [True, False])
def test_fine_tuning_keeps_the_better_of_the_start_and_the_result(rrl, tiny_model, corpus, tmp_path, harmful):
    start, wrong = tiny_model, {"FAC": "RPC", "ISSUE": "FAC", "RPC": "ISSUE"}
    misled = [d | {"labels": [wrong[label] for label in d["labels"]]} for d in tiny.documents(24)]
    path = tiny.write(tmp_path / "misled.jsonl", misled)
    dev = corpus / "dev.jsonl" if harmful else tiny.write(tmp_path / "dev.jsonl", misled[:6])
    made = rrl("train", path, "--dev", dev, "--from", start, "-o", tmp_path / "model", "--space-steps", 0)
    assert made.code == 0 and re.search(r"dev: [\d.]+% for \S+, [\d.]+% after training", " ".join(made.err.split()))
    assert (weights_of(tmp_path / "model") == weights_of(start)) == harmful
    trained_on = [use.name for use in open_model(tmp_path / "model").description.corpora if use.use == "training"]
    assert any(name.endswith("misled") for name in trained_on) != harmful


def test_a_teacher_needs_no_labelled_training_corpus(rrl, backbone, tiny_model, corpus, tmp_path):
    bare = tiny.write(tmp_path / "bare.jsonl", [d | {"labels": [[]] * len(d["labels"])} for d in tiny.documents(24)])
    command = "train", bare, "-o", tmp_path / "model", "--backbone", backbone
    assert "holds no labelled sentence" in rrl(*command).err
    assert "--dev" in rrl(*command, "--teacher", tiny_model).err
    made = rrl(*command, "--teacher", tiny_model, "--dev", corpus / "dev.jsonl")
    assert made.code == 0 and "will not be learnt" not in made.err and "Empty training" not in made.err
    assert rrl("evaluate", corpus / "test.jsonl", "-m", tmp_path / "model", "--json").json["accuracy"] > 0.8


def test_a_teacher_passes_on_what_the_labels_lack(rrl, backbone, tiny_model, corpus, tmp_path):
    bare = [d | {"labels": [[]] * len(d["labels"])} for d in tiny.documents(24)]
    sparse = [{"sentences": ["Yes.", "Yes.", "Yes."], "labels": ["RPC", "ISSUE", "FAC"]}, *bare]
    data = tiny.write(tmp_path / "sparse.jsonl", sparse), "--dev", corpus / "dev.jsonl"
    accuracy = {}
    for name, options in (("alone", []), ("taught", ["--teacher", tiny_model])):
        made = rrl("train", *data, "-o", tmp_path / name, "--backbone", backbone, "--space-steps", 0, *options)
        assert made.code == 0, made.err
        accuracy[name] = rrl("evaluate", corpus / "test.jsonl", "-m", tmp_path / name, "--json").json["accuracy"]
    assert accuracy["alone"] < 0.6 < 0.8 < accuracy["taught"]
    assert open_model(tmp_path / "taught").description.teacher == open_model(tiny_model).tag


@pytest.mark.parametrize("seed", range(5))
def test_recutting_moves_sentence_ends_and_keeps_each_words_label(seed):
    labels = np.arange(300) // 7 % 3
    sentences = [[100 * index + word for word in range(1, 2 + index % 40)] + [0] for index in range(300)]
    lesson = Lesson(
        Tokenized(sentences, np.eye(3)[labels], []), np.eye(3, dtype=bool)[labels], range(20, 300), np.eye(3)[labels]
    )
    varied = recut(lesson, 50, random.Random(seed))
    tokens = varied.document.tokens
    assert [word for part in tokens for word in part[:-1]] == [word for part in sentences for word in part[:-1]]
    assert all(part[-1] == 0 and 1 < len(part) <= 51 for part in tokens)
    assert [{labels[word // 100] for word in part[:-1]} for part in tokens] == [{n} for n in varied.allowed.argmax(1)]
    assert (varied.taught == varied.allowed).all() and (varied.document.features == varied.allowed).all()
    assert any(part[0] % 100 > 1 for part in tokens) and any(part[0] // 100 != part[-2] // 100 for part in tokens)


def test_training_that_is_short_of_memory_repeats_its_dropout(backbone, monkeypatch):
    """Only its own seed makes the second pass the same as the first, as torch restores no random state for it."""
    monkeypatch.setattr(devices, "training_bytes", lambda _: 0)
    network, passes = architectures.build(NetworkSettings(Pretrained(str(backbone))), 2, Runtime()).train(), []
    network.encoder.transformer.embeddings.register_forward_hook(lambda *given: passes.append(given[2].clone()))
    document = network.prepare(annotate_given(["The tenant left in May."] * 9, False))
    network([Passage(document, range(9))]).sum().backward()
    first, second = passes
    assert first.equal(second) and (first == 0).any()
    assert all(value.grad is not None for value in weights.trainable(network).values())


def test_loading_a_backbone_asks_the_hub_for_no_compiled_code(backbone, monkeypatch):
    monkeypatch.delenv("USE_HUB_KERNELS", raising=False)
    network = architectures.build(NetworkSettings(Pretrained(str(backbone))), 2, Runtime())
    assert not network.encoder.transformer.use_kernels


def test_dev_is_held_out_by_document_and_copies_stay_together(corpus):
    read = Corpus.read(corpus / "train.jsonl")
    train, dev = ({document.id for document in documents_of(part)} for part in hold_out([read, read], seed=0))
    assert (len(train), len(dev), train & dev) == (20, 4, set())


def test_corpora_of_the_same_name_each_give_their_dev_documents(tmp_path):
    corpora = [Corpus.read(tiny.write(tmp_path / str(n) / "data/train.jsonl", tiny.documents(20, n))) for n in (0, 1)]
    train, dev = ([document.id for document in documents_of(part)] for part in hold_out([*corpora, corpora[0]], seed=0))
    assert (len(set(train)), sorted(name[0] for name in dev)) == (34, list("000111"))


def test_unconfirmed_labels_are_only_context(rrl, backbone, tmp_path):
    marked = [
        d | {"labels": ["GUESS", *d["labels"][1:]], "confirmed": [index > 0 for index in range(len(d["labels"]))]}
        for d in tiny.documents(6)
    ]
    options = "--backbone", backbone, "--epochs", 1, "--space-steps", 0, "--confirmed-only"
    assert rrl("train", tiny.write(tmp_path / "marked.jsonl", marked), "-o", tmp_path / "model", *options).code == 0
    assert open_model(tmp_path / "model").description.codes == ["FAC", "ISSUE", "RPC"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--backbone", "nobody/nothing"], "Cannot download nobody/nothing"),
        (["--backbone", "./nowhere"], "does not exist"),
        (["--architecture", "packed", "--context", "bm25"], "does not go with"),
        (["--dev", "missing.jsonl"], "missing.jsonl"),
        (["--teacher", "abstract-fast"], "cannot teach labels that it lacks: FAC, ISSUE, RPC"),
        (["--learning-rate", "1e30"], "diverged"),
    ],
)
def test_what_cannot_train_says_why_and_leaves_no_model(train, tmp_path, options, cause):
    result = train(tmp_path / "model", *options)
    assert (result.code, (tmp_path / "model").exists()) == (2, False)
    assert cause in result.err
