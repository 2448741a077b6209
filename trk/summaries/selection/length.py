"""How long a summary is to be."""

from typing import NamedTuple

from trk.errors import UsageError

DEFAULT_RATIO = 0.2


class Length(NamedTuple):
    """One of `sentences`, `words` and `ratio`.

    With `overrun`, the last sentence may pass the word budget, for a scorer that cuts it there.
    """

    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None
    overrun: bool = False

    def check(self) -> None:
        if sum(given is not None for given in (self.sentences, self.words, self.ratio)) > 1:
            raise UsageError("give only one of sentences, words and ratio")
        for name, count in (("sentences", self.sentences), ("words", self.words)):
            if count is not None and not (count >= 1 and count % 1 == 0):
                raise UsageError(f"{name} must be a whole number, at least 1, not {count}")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UsageError(f"ratio must be above 0 and at most 1, not {self.ratio}")

    def most_sentences(self, available: int) -> int:
        if self.words is not None:
            return available
        wanted = self.sentences or int(available * (self.ratio or DEFAULT_RATIO) + 0.5)
        return min(max(int(wanted), 1), available)
