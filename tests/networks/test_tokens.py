from itertools import pairwise

import pytest
import tiny
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import AddedToken, Tokenizer, models, normalizers, pre_tokenizers, trainers

from rrl_cli.annotate import annotate_given
from rrl_cli.model import word_cache
from rrl_cli.model.batch import Batcher
from rrl_cli.model.numbering import with_standard_number
from rrl_cli.model.packing import Packer
from rrl_cli.model.tokens import Tokeniser

PHRASES = [phrase for phrases in tiny.PHRASES.values() for phrase in phrases]
PIECES = [
    *PHRASES,
    " ",
    "  ",
    "\n",
    "\xa0",
    "\x00",
    "\u200b",
    "\u0301",
    "'s",
    "ΟΣ",
    "法院",
    "[MASK]",
    "\ud800",
    "12",
    "é",
]
SENTENCES = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)


def trained(normalizer, splitter, *added):
    tokenizer = Tokenizer(models.BPE(unk_token="?"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, splitter
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(PHRASES, trainers.BpeTrainer(initial_alphabet=alphabet, show_progress=False))
    tokenizer.add_tokens([AddedToken("[MASK]", lstrip=True), *added])
    return tokenizer


BY_WORD = {
    "bert": trained(normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()),
    "modernbert": trained(normalizers.NFC(), pre_tokenizers.ByteLevel(add_prefix_space=False), "  "),
    "a space put first": trained(None, pre_tokenizers.ByteLevel(add_prefix_space=True)),
}
WHOLE = {
    "tokens across words": trained(None, pre_tokenizers.ByteLevel(use_regex=False)),
    "an added phrase": trained(None, pre_tokenizers.BertPreTokenizer(), "The tenant"),
    "a token that takes the next space": trained(None, pre_tokenizers.ByteLevel(), AddedToken("12", rstrip=True)),
    "words that vanish": trained(normalizers.BertNormalizer(), pre_tokenizers.ByteLevel()),
    "spaces left by such words": trained(normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer(), "  "),
    "sentencepiece": trained(normalizers.NFKC(), pre_tokenizers.Metaspace()),
}


@pytest.mark.parametrize("kind", [*BY_WORD, *WHOLE])
@settings(derandomize=True, max_examples=100, deadline=None)
@given(sentences=st.lists(SENTENCES, max_size=4))
def test_ids_are_always_the_tokenizers_own(kind, sentences):
    tokenizer = (BY_WORD | WHOLE)[kind]
    expected = [tokenizer.encode(word_cache.tidy(sentence), add_special_tokens=False).ids for sentence in sentences]
    tokens, truncated = Tokeniser(tokenizer, [1], [2], 9)(sentences)
    assert (word_cache.by_word(tokenizer) is not None) == (kind in BY_WORD)
    assert tokens.lists() == [[1, *ids[:9], 2] for ids in expected]
    assert truncated.tolist() == [len(ids) > 9 for ids in expected]


def test_the_word_cache_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(word_cache, "KEPT_CHARACTERS", 100)
    words = word_cache._Cache(lambda word: [int(word)])
    assert all(words[str(number)] for number in range(1000, 2000)) and len(words) <= 26


@pytest.mark.parametrize("opening", [[], [1]])
@settings(derandomize=True, max_examples=50, deadline=None)
@given(documents=st.lists(st.lists(SENTENCES, max_size=6), max_size=4).filter(any))
def test_a_batch_holds_the_rows_that_training_packs(opening, documents):
    packer = Packer(Tokeniser(BY_WORD["bert"], [], [2], 14), opening, 16)
    batch, tokens = (
        Batcher(packer)([annotate_given(own, False) for own in documents]),
        [packer.tokeniser(own)[0].lists() for own in documents if own],
    )
    assert batch.rows.lists() == [row.ids for own in tokens for row in packer.pack(own)]
    assert batch.rows.lengths.max() <= 16
    assert [batch.sentences().lists()[start:end] for start, end in pairwise(batch.documents)] == tokens


@pytest.mark.parametrize("number", ["[12] ", "[ 12 ] ", "[12]", "{12} ", "{¶ 12} ", "[¶12] ", "¶ 12 ", "¶12. ", "12. "])
def test_a_model_reads_every_style_of_paragraph_number_alike(backbone, number):
    tokeniser = Tokeniser(Tokenizer.from_file(str(backbone / "tokenizer.json")), [], [], 50)
    assert tokeniser.whole([f"{number}The tenant left."]) == tokeniser.whole(["12. The tenant left."])


@pytest.mark.parametrize(
    "text", ["[2019] SGCA 60", "[3]catenanes bind.", "See Oke at [12] above.", "[12]", "¶ 1234 It"]
)
def test_other_brackets_stay(text):
    assert with_standard_number(text) == text
