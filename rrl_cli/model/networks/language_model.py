"""A local instruction model that answers multiple-choice questions."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM

from rrl_cli.core.settings import Pretrained, Runtime
from rrl_cli.model.networks import checkpoints, devices, hub


class LanguageModel:
    """It answers with whichever offered letter is likeliest as its next token, so no reply needs parsing."""

    def __init__(self, pretrained: Pretrained, runtime: Runtime) -> None:
        self.device, trust = devices.choose(runtime.device), runtime.trust_remote_code
        with hub.opening(pretrained) as folder:
            self.seq2seq = AutoConfig.from_pretrained(folder, trust_remote_code=trust).is_encoder_decoder
            loader = AutoModelForSeq2SeqLM if self.seq2seq else AutoModelForCausalLM
            dtype = torch.bfloat16 if devices.uses_bf16(self.device) else torch.float32
            self.model, self.tokenizer = checkpoints.load(loader, folder, trust, dtype=dtype, device_map=self.device)

    @torch.no_grad()
    def choose(self, question: str, letters: Sequence[str]) -> int:
        chat = bool(self.tokenizer.chat_template)
        if chat:
            turns = [{"role": "user", "content": question}]
            question = str(self.tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True))
        prompt = f"{question}Answer:" if chat else f"{question}\nAnswer:"
        ids = self.tokenizer(prompt, add_special_tokens=not chat, return_tensors="pt").input_ids.to(self.device)
        if self.seq2seq:
            start = torch.tensor([[self.model.config.decoder_start_token_id]], device=self.device)
            logits = self.model(input_ids=ids, decoder_input_ids=start).logits
        else:
            logits = self.model(input_ids=ids, logits_to_keep=1).logits
        tokens = [self.tokenizer(f" {letter}", add_special_tokens=False).input_ids[-1] for letter in letters]
        return int(logits[0, -1, tokens].argmax())
