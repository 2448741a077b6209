"""Tagged sentences as the arrays that a weighting learns from."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from trk.arrays import Ints, positions, sizes_of
from trk.errors import TrkError
from trk.formats.corpora.tagged import conllu
from trk.formats.corpora.tagged.sentence import TaggedSentence, TreebankSentence
from trk.tagging.layers import PLAIN
from trk.tagging.sentences import Examples, Sentences
from trk.text.numbering import numbered

# Transitions take the square of this.
MAX_TAGS = 5_000
# A longer sentence is learned from in pieces, so that batches and folds stay even.
MAX_WORDS = 250
# The distinct values of a column, and which of them each word has.
Column = tuple[list[str], Ints]


def words_of(sentences: Sequence[TaggedSentence]) -> Sentences:
    for number, (words, tags, *_) in enumerate(sentences, 1):
        if len(words) != len(tags):
            raise TrkError(f"sentence {number} has {len(words)} words but {len(tags)} tags")
    text = Sentences.of([sentence[0] for sentence in sentences])
    if not len(text):
        raise TrkError("there are no tagged words to train on")
    return text


def in_pieces(text: Sentences) -> Sentences:
    if sizes_of(text.bounds).max() <= MAX_WORDS:
        return text
    firsts = (positions(text.bounds) % MAX_WORDS == 0).nonzero()[0]
    return Sentences(text.types, text.type_of, np.append(firsts, len(text)), text.hints)


def column_name(sentences: Sequence[TaggedSentence]) -> str:
    """The column of CoNLL-U that the sentences' tags are from."""
    if not all(isinstance(sentence, TreebankSentence) for sentence in sentences):
        return PLAIN
    return conllu.COLUMNS[(getattr(sentences[0], "column") or conllu.TAGSETS["upos"]) - 1]  # noqa: B009


def read_columns(sentences: Sequence[TaggedSentence], names: Iterable[str]) -> dict[str, Column]:
    """The sentences' own tags under their column's name, and the other columns named."""
    own = column_name(sentences)
    columns = {own: numbered(chain.from_iterable(sentence[1] for sentence in sentences))}
    if set(map(type, columns[own][0])) != {str}:
        raise TrkError("every tag must be a str")
    places = {name: conllu.COLUMNS.index(name) for name in names if name in conllu.COLUMNS}
    for name in places if own != PLAIN else ():
        lines = chain.from_iterable(sentence.lines for sentence in sentences)  # type: ignore[attr-defined]
        columns[name] = columns.get(name) or numbered(conllu.values(lines, places[name]))
    return columns


def paired(first: Column, second: Column, separator: str = "|") -> Column:
    pairs, numbers = np.unique(first[1] * len(second[0]) + second[1], return_inverse=True)
    parts = (divmod(pair, len(second[0])) for pair in pairs.tolist())
    return [first[0][one] + separator + second[0][other] for one, other in parts], numbers


def as_examples(text: Sentences, column: Column, tagset: list[str] | None = None) -> Examples:
    """With a `tagset`, a tag that it lacks counts as the one that shares most of its parts."""
    names, numbers = column
    if tagset is not None:
        places = {tag: place for place, tag in enumerate(tagset)}
        known = [places[name] if name in places else _nearest(name, tagset) for name in names]
        return Examples(text, np.array(known)[numbers], tagset)
    if len(names) > MAX_TAGS:
        raise TrkError(
            f"{len(names):,} different tags are over the limit of {MAX_TAGS:,}; "
            "is --column the column of the tags? In CoNLL-U, --layers leaves columns out"
        )
    # The commonest tag comes first, and so wins ties.
    order = np.argsort(-np.bincount(numbers), kind="stable")
    return Examples(text, order.argsort()[numbers], [names[i] for i in order])


def _nearest(tag: str, tagset: list[str]) -> int:
    first, *rest = tag.split("|")

    def distance(place: int) -> tuple[bool, int]:
        other_first, *other_rest = tagset[place].split("|")
        return first != other_first, len({*rest} ^ {*other_rest})

    return min(range(len(tagset)), key=distance)
