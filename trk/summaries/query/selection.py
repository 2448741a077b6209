"""Chooses the evidence for a question: the best sentences that fit, whatever their form."""

from heapq import heappop, heappush

from trk.arrays import Floats
from trk.summaries.selection.length import Length
from trk.summaries.selection.reasons import Cause, Reason
from trk.summaries.selection.sentence_filter import NOT_PROSE, SentenceFilter
from trk.text.characters import one_clean_line
from trk.text.documents import Batch, Document

# A table row or a line of code may be the answer, but a heading or a reference seldom is.
NOT_PROSE_SHARE = 0.2
# When so many sentences have been too long for what is left, only irrelevant ones would still fit.
MAX_TOO_LONG = 8


class Evidence:
    """`chosen` has the sentences in the order of selection; they keep to the budget if it `fits`.

    The best match, where the walk restarts most, goes first even if the walk has left it behind.
    """

    def __init__(self, document: Document, scores: Floats, restart: Floats, length: Length) -> None:
        self._repeats: dict[int, int] = {}
        self._demoted: set[int] = set()
        self._too_long: list[int] = []
        priorities, best = -scores, int(restart.argmax())
        if best == len(restart) - 1 - restart[::-1].argmax():  # it has no equal
            priorities[best] = -2  # scores sum to 1
        order = priorities.argsort(kind="stable")
        # Sorted, this is a heap already.
        waiting = list(zip(priorities[order].tolist(), order.tolist(), strict=True))
        chosen = self._fill(document, waiting, scores, length)
        self.chosen, self.fits = chosen or self._too_long[:1], bool(chosen)

    def _fill(
        self, document: Document, waiting: list[tuple[float, int]], scores: Floats, length: Length
    ) -> list[int]:
        batch, first, budget = document.batch, document.span.start, length.budget
        most, room = length.most_sentences(len(document)), float(budget or 0)
        known = batch.shared(_known).setdefault(length, {})
        chosen: dict[str, int] = {}  # by wording, for a repeat adds nothing
        while waiting and len(chosen) < most:
            node = heappop(waiting)[1]
            if (unit := first + node) not in known:
                known[unit] = _examined(batch, unit, length)
            wording, cost, is_prose = known[unit]
            if wording in chosen:
                self._repeats[node] = chosen[wording]
            elif not is_prose and node not in self._demoted:
                self._demoted.add(node)
                heappush(waiting, (-NOT_PROSE_SHARE * scores.item(node), node))
            elif cost > room and not length.overrun:
                self._too_long.append(node)
                if chosen and len(self._too_long) >= MAX_TOO_LONG:
                    break
            else:
                chosen[wording] = node
                room -= cost
                if budget and room <= 0:
                    break
        return [*chosen.values()]

    def reason(self, node: int) -> Reason:
        if node in self._repeats:
            return Reason(Cause.REPEAT, self._repeats[node])
        if node in self.chosen:
            return Reason(Cause.CHOSEN)
        if node in self._too_long:
            return Reason(Cause.TOO_LONG)
        return Reason(Cause.NOT_PROSE if node in self._demoted else Cause.OUTRANKED)


def _known(batch: Batch) -> dict[Length, dict[int, tuple[str, float, bool]]]:
    """A sentence is examined only when its turn comes, and once for all questions."""
    return {}


def _examined(batch: Batch, unit: int, length: Length) -> tuple[str, float, bool]:
    """Its wording, with its speaker's label; its cost; and whether it is prose."""
    number = batch.text_of.item(unit)
    offset = batch.offsets.item(number)
    start, end = batch.labelled_starts.item(unit) - offset, batch.ends.item(unit) - offset
    wording = one_clean_line(batch.texts[number].text[start:end])
    cost = length.cost(wording) if length.budget else 0
    return wording, cost, batch.shared(SentenceFilter)(unit) != NOT_PROSE


def select_evidence(
    document: Document, scores: Floats, restart: Floats, length: Length
) -> tuple[list[int], bool]:
    evidence = Evidence(document, scores, restart, length)
    return evidence.chosen, evidence.fits
