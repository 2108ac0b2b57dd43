"""Untrained models on tiny backbones, shaken so that every weight matters, and what an engine makes of them."""

import numpy as np
import tiny
import torch

from rrl_cli.core.settings import Device, NetworkSettings, Pretrained, Runtime
from rrl_cli.engines.choice import open_engine
from rrl_cli.engines.engine import Blueprint
from rrl_cli.model.networks import architectures, lora
from rrl_cli.model.networks.label_space import LabelSpace

CPU = Runtime(Device.cpu)
NAMES = ["facts", "issue", "ruling"]
PHRASES = [phrase for phrases in tiny.PHRASES.values() for phrase in phrases]
DOCUMENTS = [[phrase * (1 + n % 7) for n, phrase in enumerate(PHRASES * 4)], ["rent " * 400, ""], ["Was"]]


def shaken(module):
    torch.manual_seed(0)
    for parameter in lora.trainable(module).values():
        parameter.data += 0.05 * torch.randn_like(parameter)
    return lora.export(module)


def on(folder):
    settings = NetworkSettings(backbone := Pretrained(str(folder)), rank=2)
    space = shaken(LabelSpace(backbone, NAMES, CPU).transformer)
    return Blueprint(settings, NAMES, shaken(architectures.build(settings, 3, CPU)), backbone, space)


def opened(blueprint, engine):
    return open_engine(blueprint, Runtime(Device.cpu, engine=engine))


def logits(engine, documents=DOCUMENTS):
    with engine.session():
        return engine.to_host(engine.logits(engine.batcher(documents)))


def cosines(engine, wanted=range(1, 41, 2)):
    with engine.session():
        return engine.to_host(engine.cosines(engine.batcher(DOCUMENTS), np.array(wanted)))
