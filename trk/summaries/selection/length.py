"""How long a summary is to be: a number or a share of the sentences, or a budget for its text."""

import os
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from trk.errors import TrkError, UsageError, one_line
from trk.summaries.cohesion import unordered
from trk.text.characters import one_clean_line
from trk.text.documents import Document
from trk.text.words import count_words

DEFAULT_RATIO = 0.2
# With no length given, a summary is a gist. It is a fifth of a text of up to SHORT_WORDS, and then
# grows slowly: 300 words for a paper of 10,000, and 460 for a novel of 100,000.
SHORT_WORDS, GIST_GROWTH = 1_000, 0.18
# A collection has few things that many say, and says them in short sentences: it gets fewer.
WORDS_AN_OPINION = 35
_A_WORD = {"words": 1, "tokens": 1.3, "characters": 6}
Measure = Callable[[str], float]


class Length(NamedTuple):
    """One of `sentences`, `ratio`, and a budget of `words`, `characters` or `tokens`.

    With none of them, it is a gist. `measure` replaces the budget's own way to count. With
    `overrun`, the last sentence may pass the budget, for a scorer that cuts it there.
    """

    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None
    overrun: bool = False
    characters: int | None = None
    tokens: int | None = None
    measure: Measure | None = None

    def check(self) -> None:
        names = ("sentences", "words", "ratio", "characters", "tokens")
        given = {name: value for name in names if (value := getattr(self, name)) is not None}
        if len(given) > 1:
            raise UsageError(f"give only one of {' and '.join(given)}")
        for name, value in given.items():
            if name == "ratio" and not 0 < value <= 1:
                raise UsageError(f"ratio must be above 0 and at most 1, not {value}")
            if name != "ratio" and not (value >= 1 and value % 1 == 0):
                raise UsageError(f"{name} must be a whole number, at least 1, not {value}")
        if self.measure is not None and not (callable(self.measure) and self.budget):
            raise UsageError(
                "length is a function that measures a text, and needs a budget to hold it to: "
                "give tokens=500, length=count_tokens, for example"
            )
        if self.tokens and self.measure is None:
            raise UsageError(
                "tokens needs a tokenizer to count them, such as openai-community/gpt2"
            )

    @property
    def budget(self) -> int | None:
        return self.words or self.characters or self.tokens

    @property
    def unit(self) -> str:
        return "characters" if self.characters else "tokens" if self.tokens else "words"

    def for_text(self, document: Document) -> "Length":
        """This length; or if none was given, that of the gist, which may have two limits."""
        if self.sentences or self.ratio or self.budget:
            return self
        bounds, span = document.batch.word_bounds, document.span
        words = max(bounds.item(span.stop) - bounds.item(span.start), SHORT_WORDS)
        budget = DEFAULT_RATIO * SHORT_WORDS * (words / SHORT_WORDS) ** GIST_GROWTH
        sentences = self.most_sentences(len(document))
        if document.batch.shared(unordered).item(document.number):
            sentences = min(sentences, int(budget / WORDS_AN_OPINION))
        return Length(sentences, words=int(budget))

    def likely_sentences(self, available: int, words_each: float) -> int:
        """About how many sentences the summary will have."""
        fitting = (self.budget or inf) / _A_WORD[self.unit] / words_each
        return max(int(min(fitting, self.most_sentences(available))), 1)

    def most_sentences(self, available: int) -> int:
        if self.budget and not self.sentences:
            return available
        wanted = self.sentences or int(available * (self.ratio or DEFAULT_RATIO) + 0.5)
        return min(max(int(wanted), 1), available)

    def cost(self, sentence: str) -> float:
        """What a sentence takes of the budget, as a line with its line end."""
        if self.words and self.measure is None:
            return count_words(sentence)
        return self._size(f"{one_clean_line(sentence)}\n")

    def fitted(self, chosen: list[int], printed: Callable[[list[int]], str]) -> list[int]:
        """The first of the `chosen` whose `printed` text keeps to the budget, and at least one.

        Costs need not add up: a tokenizer may join lines, and a line may get a speaker or source.
        """
        if not self.budget or self.overrun or self.holds(printed(chosen)):
            return chosen
        counts = range(2, len(chosen))
        fitting = bisect_right(counts, False, key=lambda n: not self.holds(printed(chosen[:n])))
        return chosen[: fitting + 1]

    def holds(self, lines: str) -> bool:
        """Whether the lines keep to the budget, with the last line end and without."""
        budget = self.budget or 0
        if self.measure is not None and self._size(lines) > budget:
            return False
        return self._size(f"{lines}\n") <= budget

    def _size(self, text: str) -> float:
        if self.measure is not None:
            return self.measure(text)
        return len(text) if self.characters else sum(map(count_words, text.split("\n")))


@lru_cache(maxsize=4)
def token_counter(tokenizer: str | os.PathLike[str]) -> Measure:
    """Counts with a tokenizer.json, a folder that holds one, or a model on the Hugging Face Hub."""
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise TrkError("counting tokens needs a library: pip install tokenizers") from error
    path = Path(tokenizer).expanduser()
    try:
        file = path / "tokenizer.json" if path.is_dir() else path
        if not (path.exists() or path.suffix == ".json" or path.is_absolute()):
            file = _from_hub(str(tokenizer))
        encode = Tokenizer.from_file(file).compile().encode
    except Exception as error:  # the hub's, its HTTP client's, the disk's and the parser's
        raise TrkError(
            f"cannot load the tokenizer {str(tokenizer)!r} ({one_line(error)}); give a "
            "tokenizer.json file, or the name of a model on the Hugging Face Hub"
        ) from error
    # A model's file may ask for every text to be cut or padded to one length.
    return lambda text: len(encode(text, add_special_tokens=False, padding=None, truncation=None))


def _from_hub(model: str) -> Path:
    """The cache comes first, so that a tokenizer once fetched needs no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(model, "tokenizer.json")
    return Path(cached if isinstance(cached, str) else hf_hub_download(model, "tokenizer.json"))
