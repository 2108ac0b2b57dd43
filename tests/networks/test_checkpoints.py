"""Checkpoints that transformers loads without complaint, although they would give noise."""

import json
import shutil
from unittest.mock import MagicMock

import pytest
import tiny
from huggingface_hub.errors import GatedRepoError
from safetensors.numpy import load_file, save_file

from rrl_cli import ModelError
from rrl_cli.core.settings import Device, NetworkSettings, Pretrained, Runtime
from rrl_cli.model.networks.embedder import Embedder
from rrl_cli.model.networks.language_model import LanguageModel
from rrl_cli.model.networks.transformer import TransformerEncoder

CPU = Runtime(Device.cpu)
USES = {
    "backbone": ("bert", lambda model: TransformerEncoder(NetworkSettings(model), CPU)),
    "modern backbone": ("modernbert", lambda model: TransformerEncoder(NetworkSettings(model), CPU)),
    "embedder": ("bert", lambda model: Embedder(model, CPU)),
    "language model": ("llama", lambda model: LanguageModel(model, CPU)),
}


def without_weights(folder, *parts):
    weights = load_file(folder / "model.safetensors")
    kept = {name: value for name, value in weights.items() if not any(part in name for part in parts)}
    assert kept.keys() < weights.keys()
    save_file(kept, folder / "model.safetensors", {"format": "pt"})


def without_tokenizer(folder):
    for path in folder.glob("*token*"):
        path.unlink()


def with_code(folder, name):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"auto_map": {"AutoModel": f"own.{name}"}}))


FAULTS = {
    "lacks .* of the weights": lambda folder: without_weights(folder, "layer.0.output", "layers.0.mlp"),
    "has no tokenizer": without_tokenizer,
    "needs to run Python code": lambda folder: with_code(folder, "OwnModel"),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("fault", FAULTS)
def test_it_is_refused_by_name(tmp_path, use, fault):
    kind, load = USES[use]
    FAULTS[fault](tiny.backbone(tmp_path, kind))
    with pytest.raises(ModelError, match=fault) as refusal:
        load(Pretrained(str(tmp_path)))
    assert str(tmp_path) in str(refusal.value)


def test_no_pooler_is_needed_nor_code_that_transformers_has_taken_in(backbone, tmp_path):
    folder = shutil.copytree(backbone, tmp_path / "copy")
    without_weights(folder, "pooler")
    with_code(folder, "BertModel")
    assert TransformerEncoder(NetworkSettings(Pretrained(str(folder))), CPU).width == 64
    without_weights(folder, "layer.0.output")
    with pytest.raises(ModelError, match="--trust-remote-code"):
        TransformerEncoder(NetworkSettings(Pretrained(str(folder))), CPU)


def test_a_gated_model_is_explained(train, tmp_path, monkeypatch):
    refusal = GatedRepoError("401 Client Error.", response=MagicMock(headers={}))
    monkeypatch.setattr("huggingface_hub.snapshot_download", MagicMock(side_effect=refusal))
    result = train(tmp_path / "model", "--backbone", "someone/gated")
    assert result.code == 2 and "someone/gated is a gated model" in result.err and "HF_TOKEN" in result.err
