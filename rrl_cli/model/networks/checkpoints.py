"""Loading a transformers checkpoint, and refusing one that would load without complaint and give noise."""

from __future__ import annotations

from typing import Any

import transformers
from transformers import AutoConfig, AutoTokenizer

FEWEST_WORDS = 10  # a tokenizer whose files are missing is built empty, but for a few special tokens
NO_TOKENIZER = "it has no tokenizer. Save the one that it was trained with beside its weights."


class Unusable(Exception):
    """A checkpoint that cannot be used. `hub.opening` adds its name to the message."""


def load(loader: Any, folder: str, trust: bool, **options: Any) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    _check_code(AutoConfig.from_pretrained(folder, trust_remote_code=trust), trust)
    model, report = loader.from_pretrained(folder, trust_remote_code=trust, output_loading_info=True, **options)
    _check_weights(model, report, trust)
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=trust)
    except ValueError as error:
        if "instantiate the backend tokenizer" in str(error):
            raise Unusable(NO_TOKENIZER) from error
        raise
    _check_tokenizer(tokenizer)
    return model, tokenizer


def check_loaded(model: Any, tokenizer: Any, trust: bool) -> None:
    """For a model that another library loaded. Only loading it again tells which weights were missing."""
    _check_code(model.config, trust)
    report = type(model).from_pretrained(model.name_or_path, config=model.config, output_loading_info=True)[1]
    _check_weights(model, report, trust)
    _check_tokenizer(tokenizer)


def _check_code(config: Any, trust: bool) -> None:
    """Without trust, transformers takes the built-in class of the same `model_type`, whatever `auto_map` says."""
    if not trust and not all(hasattr(transformers, name) for name in _own_classes(config)):
        raise Unusable("its own class needs trust_remote_code")


def _check_weights(model: Any, report: dict[str, Any], trust: bool) -> None:
    """Refuses a checkpoint with missing weights, which were drawn at random. A pooler's are never used."""
    missing = sorted(name for name in report["missing_keys"] if "pooler." not in name)
    if missing and _own_classes(model.config) and not trust:
        raise Unusable("its weights fit only its own class, which needs trust_remote_code")
    if missing:
        raise Unusable(
            f"it lacks {len(missing)} of the weights of a {type(model).__name__}, such as {missing[0]}. "
            "Download or save it again, whole."
        )


def _check_tokenizer(tokenizer: Any) -> None:
    if len(tokenizer) - len(tokenizer.added_tokens_decoder) < FEWEST_WORDS:
        raise Unusable(NO_TOKENIZER)


def _own_classes(config: Any) -> list[str]:
    entries = getattr(config, "auto_map", None) or {}
    return [path.rpartition(".")[2] for kind, path in entries.items() if kind.startswith("AutoModel")]
