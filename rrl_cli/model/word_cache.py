"""Tokenising each distinct word once. It gives the tokenizer's own ids, several times sooner on running text."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokenizers import Tokenizer

ID_BYTES = 4
KEPT_CHARACTERS = 1_500_000  # of the words in one cache, which then takes some 25 MB


def by_own_words(ids_of: Callable[[str], Iterable[int]]) -> Callable[[str], bytes]:
    """A function from a sentence to its ids, given one from a word to its ids."""
    known = _Cache(ids_of).__getitem__
    return lambda sentence: b"".join(map(known, sentence.split()))


def by_word(tokenizer: Tokenizer) -> Callable[[str], bytes] | None:
    """A function from a sentence to its ids, or None if this tokenizer might let one word affect the next."""
    from tokenizers import pre_tokenizers

    def after(prefix: str) -> Callable[[str], bytes]:
        return _Cache(lambda word: tokenizer.encode(prefix + tidy(word), add_special_tokens=False).ids).__getitem__

    if not _keeps_words_apart(tokenizer):
        return None
    first = later = after("")
    if isinstance(tokenizer.pre_tokenizer, pre_tokenizers.ByteLevel):
        later = after(" ")  # the space before a word is part of its first token

    def encode(sentence: str) -> bytes:
        words = sentence.split()
        return first(words[0]) + b"".join(map(later, words[1:])) if words else b""

    return encode


def tidy(sentence: str) -> str:
    """Whitespace collapsed, as in rows, and lone surrogates replaced, as tokenizers refuse them."""
    return " ".join(sentence.split()).encode(errors="replace").decode()


def as_bytes(ids: Iterable[int]) -> bytes:
    return array("i", ids).tobytes()


def _keeps_words_apart(tokenizer: Tokenizer) -> bool:
    from tokenizers import normalizers, pre_tokenizers

    splitter, normalizer = tokenizer.pre_tokenizer, tokenizer.normalizer
    added = tokenizer.get_added_tokens_decoder().values()
    spaced = [token.content for token in added if " " in token.content]
    if any(token.rstrip for token in added) or not all(map(str.isspace, spaced)):
        return False
    drops_spaces = isinstance(splitter, pre_tokenizers.BertPreTokenizer)
    if isinstance(normalizer, normalizers.BertNormalizer):  # it can delete a word, which leaves two spaces together
        return drops_spaces and not spaced
    cuts_at_spaces = isinstance(splitter, pre_tokenizers.ByteLevel) and splitter.use_regex
    within_words = isinstance(normalizer, type(None) | normalizers.NFC | normalizers.Lowercase)
    return within_words and (drops_spaces or cuts_at_spaces) and " " not in spaced


class _Cache(dict[str, bytes]):
    def __init__(self, ids_of: Callable[[str], Iterable[int]]) -> None:
        self._ids_of, self._characters = ids_of, 0

    def __missing__(self, word: str) -> bytes:
        if self._characters > KEPT_CHARACTERS:
            self.clear()
            self._characters = 0
        self._characters += len(word)
        ids = self[word] = as_bytes(self._ids_of(word))
        return ids
