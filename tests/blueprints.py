"""Untrained models on tiny backbones, shaken so that every weight matters, and what an engine makes of them."""

from dataclasses import replace

import numpy as np
import tiny
import torch

from rrl_cli.annotate import annotate_given
from rrl_cli.annotate.features import FEATURES
from rrl_cli.core.settings import Device, NetworkSettings, Pretrained, Runtime
from rrl_cli.engines.choice import open_engine
from rrl_cli.engines.engine import Blueprint
from rrl_cli.model.networks import architectures, weights
from rrl_cli.model.networks.label_space import LabelSpace
from rrl_cli.model.words import Words
from rrl_cli.training.defaults import LIGHT_NETWORK

CPU = Runtime(Device.cpu)
NAMES = ["facts", "issue", "ruling"]
PHRASES = [phrase for phrases in tiny.PHRASES.values() for phrase in phrases]
DOCUMENTS = [[phrase * (1 + n % 7) for n, phrase in enumerate(PHRASES * 4)], ["rent " * 400, ""], ["Was"]]


def shaken(module):
    torch.manual_seed(0)
    for parameter in weights.trainable(module).values():
        parameter.data += 0.05 * torch.randn_like(parameter)
    return weights.export(module)


def on(folder):
    settings = NetworkSettings(backbone := Pretrained(str(folder)), rank=2)
    space = shaken(LabelSpace(backbone, NAMES, CPU).transformer)
    return Blueprint(settings, NAMES, shaken(architectures.build(settings, 3, CPU)), backbone, space)


def light(**changes):
    settings, words = replace(LIGHT_NETWORK, features=tuple(FEATURES), **changes), Words.learn([PHRASES[:7]])
    return Blueprint(settings, NAMES, shaken(architectures.build(settings, 3, CPU, given=words)) | words.as_weights())


def batch(engine, documents=DOCUMENTS):
    return engine.batcher([annotate_given(sentences, judgment=True) for sentences in documents])


def opened(blueprint, engine):
    return open_engine(blueprint, Runtime(Device.cpu, engine=engine))


def logits(engine, documents=DOCUMENTS):
    with engine.session():
        return engine.to_host(engine.logits(batch(engine, documents)))


def cosines(engine, wanted=range(1, 41, 2)):
    with engine.session():
        return engine.to_host(engine.cosines(batch(engine), np.array(wanted)))
