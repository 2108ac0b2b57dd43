import json
import shutil

import numpy as np
import pytest
import tiny
import torch

from rrl_cli.annotate import annotate_given
from rrl_cli.core.errors import ModelError
from rrl_cli.core.settings import Architecture, Context, Device, NetworkSettings, Order, Pretrained, Runtime, Window
from rrl_cli.model.networks import architectures, recurrent, weights
from rrl_cli.model.words import Words

CPU = Runtime(Device.cpu)
SHORT = ["Was notice given?", "We order costs."]
LONG = [phrase * (1 + n % 3) for n, phrase in enumerate(sum(tiny.PHRASES.values(), []) * 2)]  # noqa: RUF017


def settings_for(backbone, architecture, window=None, **others):
    window = Window() if architecture.reads_documents else window or Window(Context.surrounding, 2)
    return NetworkSettings(Pretrained(str(backbone)), architecture, window, rank=2, **others)


def logits(network, *documents):
    return network.logits([network.prepare(annotate_given(sentences, False)) for sentences in documents])


def assert_survives_saving_and_padding(settings):
    words = Words.learn([LONG]) if settings.light else None
    network = architectures.build(settings, 3, CPU, given=words)
    torch.manual_seed(0)
    for parameter in weights.trainable(network).values():
        parameter.data += 0.1 * torch.randn_like(parameter)
    loaded = architectures.load(settings, 3, weights.export(network) | (words.as_weights() if words else {}), CPU)
    alone = logits(network, SHORT)
    assert np.abs(alone[0] - alone[1]).max() > 0.01
    np.testing.assert_allclose(logits(loaded, SHORT), alone, atol=1e-3)
    np.testing.assert_allclose(logits(loaded, LONG, SHORT)[-2:], alone, atol=1e-3)


@pytest.mark.parametrize("architecture", Architecture)
@pytest.mark.parametrize("light", [False, True])
def test_each_architecture_reloads_to_the_same_logits_in_any_batch(backbone, architecture, light):
    assert_survives_saving_and_padding(settings_for(backbone, architecture, light=light))


@pytest.mark.parametrize("kind", tiny.CONFIGURATIONS)
def test_each_backbone_reloads_to_the_same_logits_in_any_batch(tmp_path, kind):
    folder, causal = tiny.backbone(tmp_path, kind), tiny.CONFIGURATIONS[kind] is tiny.DECODER
    for architecture in (Architecture.packed, Architecture.encoder):
        assert_survives_saving_and_padding(settings_for(folder, architecture, qlora=causal))


@pytest.mark.parametrize("way", [recurrent._packed, recurrent._by_length])
def test_stretches_read_together_are_read_as_if_alone(way):
    torch.manual_seed(0)
    lstm, counts = torch.nn.LSTM(3, 2, batch_first=True, bidirectional=True), [2, 5, 1, 5, 3]
    vectors = torch.randn(sum(counts), 3)
    alone = torch.cat([lstm(stretch)[0] for stretch in vectors.split(counts)])
    torch.testing.assert_close(way(lstm, vectors, np.array(counts)), alone)


def test_a_document_that_is_too_long_for_cudnn_is_read_without_it(monkeypatch):
    monkeypatch.setattr(recurrent, "CUDNN_STEPS", 4)
    lstm, used = torch.nn.LSTM(3, 2, batch_first=True, bidirectional=True), []
    lstm.register_forward_pre_hook(lambda *_: used.append(torch.backends.cudnn.enabled))
    for count in (4, 5, 4):
        recurrent.read_in_order(lstm, torch.zeros(count, 3), [count])
    assert used == [True, False, True]


def test_batches_halve_until_they_fit_in_memory(backbone):
    network = architectures.build(settings_for(backbone, Architecture.packed, row_tokens=32), 3, CPU)
    expected, room, refused = logits(network, LONG, SHORT), [70], []

    def allocate(module, arguments, named):
        if named["input_ids"].numel() > room[0]:
            refused.append(named["input_ids"].numel())
            raise torch.OutOfMemoryError

    network.encoder.transformer.register_forward_pre_hook(allocate, with_kwargs=True)
    np.testing.assert_allclose(logits(network, LONG, SHORT), expected, atol=1e-5)
    first = len(refused)
    logits(network, LONG, SHORT)
    assert 0 < first == len(refused)
    room[0] = 1
    with pytest.raises(ModelError, match="out of memory"):
        logits(network, LONG)


@pytest.mark.parametrize("order", Order)
def test_the_context_gives_way_and_never_the_target(backbone, order):
    settings = settings_for(backbone, Architecture.encoder, Window(Context.before, None, order), row_tokens=24)
    network = architectures.build(settings, 3, CPU)
    document = network.prepare(annotate_given(LONG, False))
    for target, tokens in enumerate(document.tokens):
        row = network.row(document, target)
        assert len(row.ids) <= 24
        assert row.ids[slice(*row.spans[0])] == tokens


def test_qlora_is_nf4_with_the_papers_settings(train, rrl, tmp_path):
    folder = tiny.backbone(tmp_path / "llama", "llama")
    assert train(tmp_path / "model", "--backbone", folder, "--qlora", "--context", "none").code == 0
    about = rrl("models", tmp_path / "model", "--json").json
    assert [about["network"][key] for key in ("rank", "alpha", "lora_dropout")] == [8, 32, 0.1]
    assert [about["training"][key] for key in ("learning_rate", "weight_decay", "batch_size")] == [1e-5, 0.001, 64]
    network = architectures.build(settings_for(folder, Architecture.encoder, qlora=True), 3, CPU)
    assert network.encoder.transformer.layers[0].mlp.up_proj.base_layer.weight.quant_type == "nf4"


def test_remote_code_runs_only_when_the_user_asks(train, rrl, backbone, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    folder, ran = shutil.copytree(backbone, tmp_path / "custom"), tmp_path / "ran"
    (folder / "own.py").write_text(
        f"from transformers import BertConfig, BertModel\nopen({str(ran)!r}, 'w').close()\n"
        "class Config(BertConfig):\n    model_type = 'own'\nclass Model(BertModel):\n    config_class = Config\n"
    )
    config = json.loads((folder / "config.json").read_text())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (folder / "config.json").write_text(json.dumps(config))
    refused = train(tmp_path / "model", "--backbone", folder)
    assert (refused.code, ran.exists()) == (2, False) and "--trust-remote-code" in refused.err
    assert train(tmp_path / "model", "--backbone", folder, "--trust-remote-code").code == 0
    assert ran.exists()
    assert "--trust-remote-code" in rrl("label", "-", "-m", tmp_path / "model", stdin=b"We order costs.").err
