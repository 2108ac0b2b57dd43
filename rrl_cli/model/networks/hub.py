"""Pretrained models, from the Hugging Face hub or a folder. This is the only place where rrl uses the network."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rrl_cli.core.errors import ModelError, RrlError, first_line
from rrl_cli.core.settings import Pretrained

WANTED = ["*.json", "*.txt", "*.model", "*.jinja", "*.py", "*.safetensors"]
UNWANTED = ["onnx/*", "openvino/*", "coreml/*", "runs/*", "consolidated*"]


def pin(pretrained: Pretrained) -> Pretrained:
    """Fetch a model, and name it so that it means the same files from any directory and on any day."""
    folder = fetch(pretrained)
    return Pretrained(str(folder)) if _is_local(pretrained) else Pretrained(pretrained.id, folder.name)


def fetch(pretrained: Pretrained) -> Path:
    """The model's folder. A pinned model that is in the cache costs no network call."""
    if _is_local(pretrained):
        return Path(pretrained.id).resolve()
    if Path(pretrained.id).is_absolute() or pretrained.id.startswith("."):
        raise ModelError(f"The pretrained model's folder {pretrained.id} does not exist.")
    from huggingface_hub.errors import GatedRepoError

    try:
        folder = _download(pretrained, WANTED)
        return folder if any(folder.glob("*.safetensors")) else _download(pretrained, [*WANTED, "*pytorch_model*.bin"])
    except GatedRepoError as error:
        raise ModelError(
            f"{pretrained.id} is a gated model. Accept its terms on its page on the Hugging Face hub, "
            "then sign in with `hf auth login` or set HF_TOKEN."
        ) from error
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise ModelError(
            f"Cannot download {pretrained.id} from the Hugging Face hub: {first_line(error)}\n"
            "Check the name and your connection. To work offline, copy HF_HOME from a machine that has run it once."
        ) from error


@contextmanager
def opening(pretrained: Pretrained) -> Iterator[str]:
    """The model's folder, for a block that loads it quietly and whose failures name it."""
    os.environ["USE_HUB_KERNELS"] = "0"  # or on a GPU transformers downloads compiled code, and fails offline
    from transformers.utils import logging

    folder = fetch(pretrained)
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield str(folder)
    except RrlError:
        raise
    except Exception as error:  # a damaged checkpoint fails in whichever library first reads it
        if "trust_remote_code" in str(error):
            advice = "If you trust its authors, add --trust-remote-code."
            raise ModelError(f"{pretrained.id} needs to run Python code of its own. {advice}") from error
        raise ModelError(f"Cannot load {pretrained.id}: {first_line(error)}") from error


def _is_local(pretrained: Pretrained) -> bool:
    return not pretrained.revision and Path(pretrained.id).is_dir()


def _download(pretrained: Pretrained, patterns: list[str]) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()
    revision = pretrained.revision or None
    return Path(snapshot_download(pretrained.id, revision=revision, allow_patterns=patterns, ignore_patterns=UNWANTED))
