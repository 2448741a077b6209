"""Chooses the evidence for a question: the best sentences that fit, whatever their form."""

from heapq import heappop, heappush

from trk.arrays import Floats
from trk.summaries.selection.length import Length
from trk.summaries.selection.sentence_filter import NOT_PROSE, SentenceFilter
from trk.text.characters import one_clean_line
from trk.text.documents import Document

# A table row or a line of code may be the answer, but a heading or a reference seldom is.
NOT_PROSE_SHARE = 0.2
# When so many sentences have been too long for what is left, only irrelevant ones would still fit.
MAX_TOO_LONG = 8


def select_evidence(
    document: Document, scores: Floats, restart: Floats, length: Length
) -> tuple[list[int], bool]:
    """The sentences in the order of selection, and whether they keep to the budget.

    The best match, where the walk restarts most, goes first even if the walk has left it behind.
    """
    batch, first = document.batch, document.span.start
    grade = batch.shared(SentenceFilter)
    most, room = length.most_sentences(len(document)), float(length.budget or 0)
    priorities, best = -scores, (restart == restart.max()).nonzero()[0]
    if len(best) == 1:
        priorities[best] = priorities.min() * (1 + 1e-6)
    order = priorities.argsort(kind="stable")
    # Sorted, this is a heap already. A sentence is graded only when its turn comes.
    waiting = list(zip(priorities[order].tolist(), order.tolist(), strict=True))
    demoted: set[int] = set()
    chosen: dict[str, int] = {}  # by wording, for a repeat adds nothing
    too_long: list[int] = []
    while waiting and len(chosen) < most and not (chosen and len(too_long) >= MAX_TOO_LONG):
        priority, node = heappop(waiting)
        wording = one_clean_line(batch.sentence_text(first + node))
        if wording in chosen:
            continue
        if node not in demoted and grade(first + node) == NOT_PROSE:
            demoted.add(node)
            heappush(waiting, (priority * NOT_PROSE_SHARE, node))
            continue
        cost = length.cost(wording) if length.budget else 0
        if cost > room and not length.overrun:
            too_long.append(node)
            continue
        chosen[wording] = node
        room -= cost
        if length.budget and room <= 0:
            break
    return [*chosen.values()] or too_long[:1], bool(chosen)
