"""Backbones that are real but tiny and random, and a corpus that they can learn."""

import json
import random
import string

PHRASES = {
    "FAC": ["The tenant left in May.", "The landlord sent a notice.", "Rent was paid late.", "The tenant paid rent."],
    "ISSUE": ["Was notice given?", "Is the lease void?", "Was the rent due?"],
    "RPC": ["The appeal is allowed.", "The appeal is dismissed.", "We order costs."],
}
BERT = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
DECODER = BERT | {"num_key_value_heads": 1, "head_dim": 32, "pad_token_id": None}
CONFIGURATIONS = {
    "bert": BERT,
    "roberta": BERT | {"max_position_embeddings": 66, "pad_token_id": 0},
    "albert": BERT | {"embedding_size": 16},
    "modernbert": BERT
    | {"num_hidden_layers": 2, "local_attention": 16}
    | dict.fromkeys(["pad_token_id", "bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 0),
    "deberta-v2": BERT | {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "position_buckets": 32},
    "longformer": BERT | {"attention_window": 8, "pad_token_id": 0},
    "nomic_bert": BERT,
    "llama": DECODER,
    "mistral": DECODER,
    "qwen3": DECODER,
}


def backbone(folder, kind="bert"):
    import torch
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
    from transformers import AutoConfig, AutoModel, AutoModelForCausalLM, TokenizersBackend

    words = {word.strip(".?").lower() for phrases in PHRASES.values() for phrase in phrases for word in phrase.split()}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted(words), *string.printable.strip()]
    pieces += [f"##{letter}" for letter in string.ascii_lowercase + string.digits]
    vocabulary = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.BertPreTokenizer()
    causal = CONFIGURATIONS[kind] is DECODER
    special = {"eos_token": "[SEP]"} if causal else {"cls_token": "[CLS]", "sep_token": "[SEP]", "pad_token": "[PAD]"}
    TokenizersBackend(tokenizer_object=tokenizer, unk_token="[UNK]", **special).save_pretrained(folder)
    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, vocab_size=len(vocabulary), **CONFIGURATIONS[kind])
    model = (AutoModelForCausalLM if causal else AutoModel).from_config(config)
    model.get_input_embeddings().weight.data *= 20  # so that words outweigh positions, as after pretraining
    model.save_pretrained(folder)
    return folder


def documents(count, seed=0, noise=0.1):
    """Facts, then issues, then a ruling. Some labels are drawn at random, so that there are errors to calibrate on."""
    generator = random.Random(seed)
    for number in range(count):
        roles = ["FAC"] * generator.randint(2, 4) + ["ISSUE"] * generator.randint(1, 2) + ["RPC"]
        yield {
            "id": f"{seed}-{number}",
            "sentences": [f"{generator.choice(PHRASES[role])} {generator.randrange(1000)}" for role in roles],
            "labels": [generator.choice(list(PHRASES)) if generator.random() < noise else role for role in roles],
        }


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
