"""Builds the shipped models from their settings files: teachers, students, calibration, test scores and cards.

python benchmarks/build_models.py CORPORA -o FOLDER [--settings FOLDER] [--only NAME] [--install]

Each model is one `rrl train --settings NAME.toml -o NAME`, run in FOLDER. A rerun skips the models whose settings have
not changed, and resumes the one that was interrupted.
"""

from __future__ import annotations

import argparse
import gzip
import io
import json
import random
import shutil
import subprocess
import sys
import tomllib
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path, PurePosixPath

from rrl_cli.corpus import read_corpus
from rrl_cli.model.names import NAMES

ROOT = Path(__file__).resolve().parent.parent
NEEDS = "teacher", "from", "embedder"
INVENTED = "notices", "terse"
NOTICED = 400  # abstracts
SET_ASIDE = {"CH/CAS", "INTL/SADC-Tribunal", "NZ/CourtsOfNZ", "SC/SeyLII", "TC/Courts"}
SET_ASIDE |= {f"US/{state}-Courts" for state in ("CT", "GA", "IL", "KY", "MA", "MI", "MN")}
RELEASES = "releases"  # `from = "releases/COMMIT/NAME"` is models/NAME as it stood at that commit


def lay_out(corpora: Path, folder: Path) -> None:
    """The settings name corpora by paths within `folder`."""
    sources = {path.relative_to(corpora): path for path in corpora.glob("*/*") if path.is_file()}
    sources |= {Path(name, "train.jsonl"): ROOT / "benchmarks" / f"{name}.jsonl" for name in INVENTED}
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    if (trials := folder / "pmc-rct" / "train.jsonl.gz").exists():
        add_notices(trials, folder / "notices" / "train.jsonl", folder / "noticed" / "train.jsonl")
    if (folder / "courts" / "train.jsonl.gz").exists():
        set_courts_aside(folder / "courts")


def set_courts_aside(courts: Path) -> None:
    """Moves some courts from train to dev. Dev's own are so few that one odd judgment can set the review threshold."""
    train, dev = (gzip.decompress((courts / f"{name}.jsonl.gz").read_bytes()) for name in ("train", "dev"))
    lines = [(json.loads(line)["court"] in SET_ASIDE, line) for line in train.splitlines(keepends=True)]
    (courts / "narrower-train.jsonl").write_bytes(b"".join(line for aside, line in lines if not aside))
    (courts / "wider-dev.jsonl").write_bytes(b"".join(line for aside, line in lines if aside) + dev)


def add_notices(abstracts: Path, notices: Path, target: Path) -> None:
    """Real abstracts that end in invented notices. Labels from headings call a closing notice a conclusion."""
    pairs = (pair for own in read_corpus(notices) for pair in zip(own.sentences, own.labels, strict=True))
    closings, generator = [text for text, gold in pairs if gold == ("OTHER",)], random.Random(0)
    target.parent.mkdir(exist_ok=True)
    with target.open("w", encoding="utf-8") as lines:
        for own in read_corpus(abstracts)[:NOTICED]:
            added = generator.sample(closings, generator.randint(1, 3))
            labels = [*own.labels, *["OTHER"] * len(added)]
            print(json.dumps({"id": own.id, "sentences": own.sentences + added, "labels": labels}), file=lines)


def fetch_start(start: str, folder: Path) -> None:
    match PurePosixPath(start).parts:
        case (top, commit, name) if top == RELEASES:
            command = ["git", "-C", str(ROOT), "archive", "--format=zip", f"{commit}:models/{name}"]
            with zipfile.ZipFile(
                io.BytesIO(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
            ) as file:
                file.extractall(folder / start)


def build(settings: Path, folder: Path, wanted: list[str]) -> list[str]:
    """Returns the names in the order built. The models that one `NEEDS` come before it, if they have settings too."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(settings.glob("*.toml"))}
    if unknown := set(wanted) - set(texts):
        raise SystemExit(f"{settings} has no settings file for {', '.join(sorted(unknown))}.")
    values = {name: tomllib.loads(text) for name, text in texts.items()}

    def needed_by(name: str) -> set[str]:
        return {values[name].get(key, "").removeprefix("./") for key in NEEDS} & set(texts)

    needs: dict[str, set[str]] = {}
    waiting = list(wanted or texts)
    for name in waiting:
        needs[name] = needed_by(name)
        waiting += needs[name] - set(waiting)
    order = list(TopologicalSorter(needs).static_order())
    for name in order:
        done = folder / f"{name}.built.toml"
        if done.exists() and done.read_text(encoding="utf-8") == texts[name]:
            continue
        print(f"Building {name}.", file=sys.stderr)
        for other in (other for other in texts if name in needed_by(other)):
            (folder / f"{other}.built.toml").unlink(missing_ok=True)
        fetch_start(values[name].get("from", ""), folder)
        own = ["--settings", str(settings.resolve() / f"{name}.toml"), "-o", name, "--overwrite"]
        subprocess.run([sys.executable, "-m", "rrl_cli", "train", *own], cwd=folder, check=True)
        done.write_text(texts[name], encoding="utf-8")
    return order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, help="a folder for each corpus, with train, dev and test.jsonl.gz")
    parser.add_argument("-o", "--output", type=Path, required=True, help="gets the models, and what a rerun can reuse")
    parser.add_argument("--settings", type=Path, default=ROOT / "models", help="a folder with NAME.toml for each model")
    parser.add_argument("--only", action="append", default=[], metavar="NAME", help="build this, and its teacher")
    parser.add_argument("--install", action="store_true", help="then replace the shipped models with those built")
    options = parser.parse_args()
    lay_out(options.corpora, options.output)
    for name in build(options.settings, options.output, options.only):
        if options.install and name in NAMES:
            shutil.rmtree(ROOT / "models" / name)
            shutil.copytree(options.output / name, ROOT / "models" / name)


if __name__ == "__main__":
    main()
