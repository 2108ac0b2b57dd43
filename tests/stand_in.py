"""`rrl label` with no model: the rows of `rrl split`, each with the same label."""

import json
from dataclasses import replace
from types import SimpleNamespace

from rrl_cli.pipeline import run
from rrl_cli.pipeline.machine import Machine
from rrl_cli.pipeline.rows import encode


class Labeller:
    def __init__(self, request, tag):
        self._machine, self._tag = Machine(run.task_of(request), None, 0), tag

    def process(self, items):
        for part in self._machine.process(items):
            lines = [json.loads(line) for chunks in part.rows for chunk in chunks for line in chunk.splitlines()]
            for row in (row for line in lines for row in line.get("sentences", [line])):
                row.update(label="FAC" if row["voice"] else "METHODS", confidence=0.9, model=self._tag)
            yield replace(part, rows=[[encode(lines)]] if lines else [], models=dict.fromkeys(part.models, self._tag))

    def close(self):
        self._machine.close()


def label(request, choice, reporter, ray=None):
    """Takes the place of `run.label`. Any name after -m is a model."""
    tag = str(choice.name)
    named = SimpleNamespace(name=tag, model_for=lambda kind: SimpleNamespace(tag=tag), codes_with_probabilities=list)
    return run.run(request, Labeller(request, tag), {"command": "label"}, reporter, named)
