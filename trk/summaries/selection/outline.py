"""An outline: each section of a document with its own few sentences."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np

from trk.arrays import Floats
from trk.summaries.selection.length import Length
from trk.summaries.selection.selector import Policy, Selection
from trk.text.characters import one_clean_line
from trk.text.documents import MAX_HEADING, Document
from trk.text.sections import headings

MAX_SECTION_SENTENCES = 3


def select_outline(document: Document, scores: Floats, length: Length, policy: Policy) -> Selection:
    """A number or a share of sentences holds for each section.

    Every section's first choice comes before any second one, so that a budget for the whole
    outline can be kept by dropping the last choices.
    """
    selection = Selection(document, scores, policy._replace(coverage=False))
    turns: list[int] = []
    for start, end in pairwise([*_section_starts(document), len(document)]):
        own = length
        if not (length.sentences or length.ratio):
            own = Length(min(Length().most_sentences(end - start), MAX_SECTION_SENTENCES))
        selection.fill(range(start, end), own, prose_only=True)
        turns += range(len(selection.chosen) - len(turns))
    if not turns:
        selection.fill(range(len(document)), length.for_text(document))
    else:
        order = np.lexsort((-scores[selection.chosen], np.array(turns)))
        selection.chosen = [selection.chosen[place] for place in order]
    return selection


def section_titles(document: Document, nodes: list[int]) -> list[str | None]:
    """The heading that each sentence stands under, if any."""
    batch, starts = document.batch, _section_starts(document)
    titles: list[str | None] = []
    for node in nodes:
        unit = document.span.start + starts[bisect_right(starts, node) - 1]
        line = batch.joined[batch.starts[unit] : batch.starts[unit] + MAX_HEADING]
        title = max(line.partition("\n")[0], batch.sentence_text(unit), key=len)
        is_under = batch.shared(headings)[unit] and unit != document.span.start + node
        titles.append(one_clean_line(title.lstrip("# ")) if is_under else None)
    return titles


def _section_starts(document: Document) -> list[int]:
    batch, span = document.batch, document.span
    opens_text = np.diff(batch.text_of[span], prepend=-1) > 0
    return (batch.shared(headings)[span] | opens_text).nonzero()[0].tolist()
