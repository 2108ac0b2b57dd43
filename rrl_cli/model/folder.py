"""The model folder. No other module knows its file names."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError
from safetensors import numpy as safetensors

from rrl_cli.annotate.features import FEATURES
from rrl_cli.core.atomic import atomic_folder, explained
from rrl_cli.core.errors import ModelError, OutputError, UsageError
from rrl_cli.core.file_names import printable
from rrl_cli.core.labels import kind_of_scheme
from rrl_cli.core.settings import NetworkSettings, Pretrained, Weighting
from rrl_cli.model.card import card
from rrl_cli.model.contents import Classifier, Description, Model, Space, Weights, digest
from rrl_cli.model.decision import Calibration
from rrl_cli.model.vocabulary import Vocabulary

FORMAT = 3
READABLE = 1, 2, FORMAT  # each only adds fields, whose defaults do what the earlier formats did
DESCRIPTION, CALIBRATION, CARD = "model.json", "calibration.json", "README.md"
WEIGHTS, SPACE, VOCABULARY = "weights.safetensors", "label_space.safetensors", "vocabulary.json"
FILES = DESCRIPTION, CALIBRATION, CARD, WEIGHTS, SPACE, VOCABULARY

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _SpaceRecord:
    embedder: Pretrained
    weighting: Weighting
    sha256: str
    network: NetworkSettings | None = None


@dataclass(frozen=True, slots=True)
class _CalibrationRecord:
    weights_sha256: str
    label_space: _SpaceRecord | None
    thresholds: Calibration
    has_vocabulary: bool = False


def holds_model(folder: Path) -> bool:
    return os.path.isfile(folder / DESCRIPTION)  # noqa: PTH113 - unlike Path.is_file, it never raises


def read(folder: Path) -> Model:
    described, calibrated = _json(folder / DESCRIPTION), _json(folder / CALIBRATION)
    if (version := described.get("format")) not in READABLE:
        raise ModelError(
            f"{folder / DESCRIPTION} has format {version!r}, and this rrl reads formats up to {FORMAT}. "
            "If a later rrl made it, upgrade."
        )
    classifier = Classifier(_parsed(Description, described, folder / DESCRIPTION), _weights(folder / WEIGHTS))
    if unknown := set(classifier.description.network.features) - set(FEATURES):
        raise ModelError(f"{folder} reads the feature `{min(unknown)}`, which this rrl lacks. Upgrade rrl.")
    record = _parsed(_CalibrationRecord, calibrated, folder / CALIBRATION)
    space = None
    if stored := record.label_space:
        space = Space(stored.embedder, stored.weighting, _weights(folder / SPACE), stored.network)
    words = _parsed(Vocabulary, _json(folder / VOCABULARY), folder / VOCABULARY) if record.has_vocabulary else None
    model = Model(_name(folder), classifier, record.thresholds, space, words)
    if record != _record(model) or len(record.thresholds.offsets) not in (0, len(model.description.labels)):
        raise ModelError(
            f"{folder / CALIBRATION} is stale: it was fitted to other weights or labels than the folder now holds. "
            "Restore the folder's files from one copy, or train again."
        )
    about = classifier.description
    own_kind = [] if about.kind == kind_of_scheme(about.codes) else [about.kind]
    behaviour = json.dumps([described["network"], about.names, calibrated, *own_kind], sort_keys=True)
    return replace(model, fingerprint=hashlib.sha256(behaviour.encode()).hexdigest()[:8])


def check_free(folder: Path, overwrite: bool) -> None:
    """Refuse, before any long work, a place that `write` should not or cannot fill."""
    with explained(folder):
        if holds_model(folder):
            if not overwrite:
                raise OutputError(f"{folder} already holds a model. Choose another folder, or add --overwrite.")
        elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise OutputError(f"{folder} exists and is not a model. Choose a new or empty folder.")
        folder.resolve().parent.mkdir(parents=True, exist_ok=True)


def write(model: Model, folder: Path, overwrite: bool = False) -> Model:
    """Write the folder whole or not at all, keep any other files that it held, and return the model as it reads."""
    check_free(folder, overwrite)
    with atomic_folder(folder) as partial:
        if folder.exists():
            shutil.copytree(folder, partial, symlinks=True, dirs_exist_ok=True)
            for name in FILES:
                (partial / name).unlink(missing_ok=True)
        _write_json(partial / DESCRIPTION, {"format": FORMAT, **asdict(model.description)})
        _write_json(partial / CALIBRATION, asdict(_record(model)))
        (partial / WEIGHTS).write_bytes(safetensors.save(model.classifier.weights))
        if model.space:
            (partial / SPACE).write_bytes(safetensors.save(model.space.weights))
        if model.vocabulary:
            _write_json(partial / VOCABULARY, asdict(model.vocabulary), indent=None)
        (partial / CARD).write_text(card(replace(model, name=_name(folder))), encoding="utf-8")
        for name in FILES:
            with suppress(FileNotFoundError):
                shutil.copymode(folder / name, partial / name)
        written = read(partial)
    return replace(written, name=_name(folder))


def _name(folder: Path) -> str:
    return printable(folder.absolute().resolve().name)


def _record(model: Model) -> _CalibrationRecord:
    space = model.space
    stored = _SpaceRecord(space.embedder, space.weighting, digest(space.weights), space.network) if space else None
    return _CalibrationRecord(model.classifier.digest, stored, model.calibration, model.vocabulary is not None)


def _write_json(path: Path, value: dict[str, Any], indent: int | None = 1) -> None:
    path.write_text(json.dumps(value, indent=indent, ensure_ascii=False) + "\n", encoding="utf-8")


def _json(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise _damaged(path, getattr(error, "strerror", None) or error) from error
    if not isinstance(value, dict):
        raise _damaged(path, "it holds no JSON object")
    return value


def _parsed(kind: type[T], value: dict[str, Any], path: Path) -> T:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(path, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except UsageError as error:
        raise _damaged(path, error) from error


def _weights(path: Path) -> Weights:
    try:
        return safetensors.load(path.read_bytes())
    except (OSError, SafetensorError, KeyError) as error:  # KeyError: a dtype that NumPy lacks
        raise _damaged(path, getattr(error, "strerror", None) or error) from error


def _damaged(path: Path, cause: object) -> ModelError:
    return ModelError(f"The model folder is damaged: cannot read {path} ({cause}). Restore it from a copy.")
