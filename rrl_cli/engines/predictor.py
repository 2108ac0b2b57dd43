"""From a batch to its decisions: the stages that run where the model is."""

from __future__ import annotations

from dataclasses import dataclass

from rrl_cli.engines.engine import Engine
from rrl_cli.model.batch import Batch
from rrl_cli.model.decision import Calibration, Decisions, decide


@dataclass(frozen=True, slots=True)
class Predictor:
    """`parts` names each label's part. Only the decisions leave the engine's device."""

    engine: Engine
    calibration: Calibration
    parts: list[str]
    probabilities: bool = False

    def __call__(self, batch: Batch) -> Decisions:
        engine = self.engine
        with engine.session():
            logits = engine.logits(batch)
            cosines = engine.wanted_cosines(batch, logits, self.calibration.cosines_below)
            made = decide(logits, cosines, self.calibration, self.parts, engine.arrays, self.probabilities)
            return made.map(engine.to_host)
