"""Writes CoNLL-U: the input with some columns filled anew, or sentences made from any other."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, repeat
from unicodedata import normalize

from trk.formats.corpora.tagged.conllu import COLUMNS
from trk.formats.records import Record
from trk.formats.tokenized import lines_of, word_rows
from trk.tagging.layers import PLAIN, UPOS, XPOS
from trk.tagging.output.tagged import Tagged

UPOS_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X _"
JOINED = "SpaceAfter=No"
_BLANKS = "\t_" * 7  # between the form of a range and its last column


def as_conllu(tagged: Tagged, number: int, record: Record, tagset: str | None = None) -> str:
    """Each layer goes in its own column; but a `tagset` that the model lacks takes the tags."""
    columns = dict(tagged.columns)
    if tagged.layer_name in columns and (tagset or tagged.layer_name == PLAIN):
        is_upos = set(tagged.layer.tagset) <= {*UPOS_TAGS.split()}
        tags = columns.pop(tagged.layer_name)
        columns[tagset or (UPOS if is_upos else XPOS)] = tags
    sentences = [(i, words) for i, words in tagged.sentences(number) if words.start < words.stop]
    if not sentences:
        return record.text.text * (record.format == "conllu")
    if record.format == "conllu":
        return _refilled(record, columns, slice(sentences[0][1].start, sentences[-1][1].stop))
    rows, pieces = _rows(tagged, columns, [words for _, words in sentences])
    start, written = sentences[0][1].start, []
    for header, (_, words) in zip(_headers(tagged, record, sentences), sentences, strict=True):
        own = slice(words.start - start, words.stop - start)
        written += [header + "# text = " + "".join(pieces[own]).rstrip(), "\n".join(rows[own]), ""]
    return normalize("NFC", "\n".join([*written, ""]))


def _refilled(record: Record, columns: dict[str, list[str]], words: slice) -> str:
    lines = lines_of(record)
    rows = word_rows(lines)
    for name, values in columns.items():
        place = COLUMNS.index(name)
        for row, value in zip(rows, values[words], strict=True):
            fields = lines[row].split("\t", place + 1)
            # The last field holds the line's end.
            fields[place] = value + fields[place][len(fields[place].rstrip("\r\n")) :]
            lines[row] = "\t".join(fields)
    return "".join(lines)


def _headers(tagged: Tagged, record: Record, sentences: list[tuple[int, slice]]) -> Iterator[str]:
    """An id is FILE:LINE.COUNT, so that it is the same however a stream was cut into records."""
    passages, text = tagged.passages, record.text.text
    name = re.sub(r"[\s/]", "_", record.place)
    line, passed, counts = record.line, 0, Counter[int]()
    for i, words in sentences:
        if passages.lines is not None:
            line = record.line + int(passages.lines[i])
        elif passages.offsets is not None and not record.numbered:
            start = passages.offsets[words.start, 0]
            line, passed = line + text.count("\n", passed, start), start
        counts[line] += 1
        is_first = passages.opens_paragraph is not None and passages.opens_paragraph[i]
        place = name if record.numbered else f"{name}:{line}"
        yield "# newpar\n" * bool(is_first) + f"# sent_id = {place}.{counts[line]}\n"


def _rows(
    tagged: Tagged, columns: dict[str, list[str]], sentences: list[slice]
) -> tuple[list[str], list[str]]:
    """For each word of these sentences: its lines, and its piece of the sentence's text."""
    words = slice(sentences[0].start, sentences[-1].stop)
    forms, touches_next = tagged.words[words], tagged.passages.touches_next
    pieces, misc = [form + " " for form in forms], ["_"] * len(forms)
    for place in () if touches_next is None else touches_next[words].nonzero()[0].tolist():
        pieces[place], misc[place] = forms[place], JOINED
    sizes = [own.stop - own.start for own in sentences]
    numbers = [*map(str, range(1, max(sizes) + 1))]
    ids = [*chain.from_iterable([numbers[:size] for size in sizes])]
    for first, count, surface in tagged.multiwords(words):
        last = first + count - 1
        ids[first] = f"{ids[first]}-{ids[last]}\t{surface}{_BLANKS}\t{misc[last]}\n{ids[first]}"
        pieces[first : last + 1] = [surface + " " * (misc[last] != JOINED), *[""] * (count - 1)]
        misc[first : last + 1] = ["_"] * count
    if "misc" in columns:
        pairs = zip(columns["misc"][words], misc, strict=True)
        misc = ["|".join([part for part in pair if part != "_"]) or "_" for pair in pairs]
    middle: list[Iterable[str]] = []
    for is_filled, names in groupby(COLUMNS[2:-1], columns.__contains__):
        if is_filled:
            middle += [columns[name][words] for name in names]
        else:
            middle.append(repeat("\t".join(["_" for _ in names])))
    return [*map("\t".join, zip(ids, forms, *middle, misc, strict=False))], pieces
