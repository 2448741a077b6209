"""The systems that every comparison needs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, groupby, takewhile

from trk.errors import TrkError
from trk.formats.corpora.examples import is_strings
from trk.formats.corpora.tagged import TaggedSentence
from trk.metrics.rouge import Rouge
from trk.plugins.hooks import hookimpl
from trk.plugins.methods import System
from trk.summaries.selection.length import Length
from trk.text.characters import one_clean_line
from trk.text.documents import Batch
from trk.text.words import count_words

# The oracle tries only this many sentences at each step: those with the best score alone.
ORACLE_CANDIDATES = 12


def count_tags(sentences: list[TaggedSentence]) -> dict[str | None, str]:
    """Each word's commonest tag, and under None the commonest of all."""
    counts: dict[str | None, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        counts[None].update(sentence.tags)
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            counts[word][tag] += 1
    return {word: tags.most_common(1)[0][0] for word, tags in counts.items()}


def commonest_tags(sentences: list[list[str]], tags: dict[str | None, str]) -> list[list[str]]:
    """Each word's most frequent tag in training; for a new word, the most frequent of all."""
    return [[tags.get(word) or tags[None] for word in words] for words in sentences]


def lead(
    texts: list[str], sentences: int | None, words: int | None, ratio: float | None, language: str
) -> list[str]:
    """The opening sentences."""
    summaries = []
    for own in _split(texts, language):
        count = Length(sentences, words, ratio).most_sentences(len(own))
        if words:
            used = takewhile(words.__gt__, accumulate(map(count_words, own), initial=0))
            count = len([*used])
        summaries.append("\n".join(own[:count]))
    return summaries


def oracle(
    texts: list[str],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    language: str,
    references: list[list[str]],
) -> list[str]:
    """Sees the references, and greedily adds the sentence that raises ROUGE most."""
    if not all(map(is_strings, references)):
        raise TrkError("the oracle needs reference summaries, and questions have none")
    length = Length(sentences, words, ratio)
    return [
        _greedy(own, Rouge(answers, language), length)
        for own, answers in zip(_split(texts, language), references, strict=True)
    ]


def _greedy(sentences: list[str], rouge: Rouge, length: Length) -> str:
    tokens = [*map(rouge.tokens, sentences)]
    alone = [rouge.gram_scores(own) for own in tokens]
    left = sorted(range(len(tokens)), key=lambda i: -sum(score.precision for score in alone[i]))
    chosen: list[int] = []

    def worth(index: int) -> float:
        summary = [*chain.from_iterable(tokens[i] for i in sorted([*chosen, index]))]
        return sum(score.f1 for score in rouge.gram_scores(summary[: length.words]))

    room = length.words or length.most_sentences(len(sentences))
    while left and room > 0:
        chosen.append(best := max(left[:ORACLE_CANDIDATES], key=worth))
        left.remove(best)
        room -= count_words(sentences[best]) if length.words else 1
    return "\n".join(sentences[index] for index in sorted(chosen))


def _split(texts: list[str], language: str) -> Iterator[list[str]]:
    for text, copies in groupby(texts):  # many questions may be put to one text
        batch = Batch([text], language)
        sentences = [one_clean_line(batch.sentence_text(index)) for index in range(len(batch))]
        yield from (sentences for _ in copies)


@hookimpl
def trk_systems() -> dict[str, System]:
    return {
        "baseline": System("tag", commonest_tags, count_tags),
        "lead": System("summarize", lead),
        "oracle": System("summarize", oracle),
    }
