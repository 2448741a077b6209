"""Chooses the evidence for a question: the best sentences that fit, whatever their form."""

from heapq import heappop, heappush

import numpy as np

from trk.arrays import Floats
from trk.summaries.boilerplate import is_set_aside
from trk.summaries.selection.length import Length
from trk.summaries.selection.non_prose import NON_PROSE
from trk.summaries.selection.reasons import Cause, Reason
from trk.text.characters import one_clean_line
from trk.text.documents import Batch, Document
from trk.text.sections import headings

# A heading, a caption, code or a reference is marked down, but may still be the answer.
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
        candidates = batch.shared(_Candidates)
        chosen: dict[str, int] = {}  # by wording, for a repeat adds nothing
        while waiting and len(chosen) < most:
            node = heappop(waiting)[1]
            unit = first + node
            wording, cost, is_prose = candidates.examined.get(unit) or candidates.examine(
                unit, length
            )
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


class _Candidates:
    """The sentences of a batch. Each is examined when its turn comes, once for all questions."""

    def __init__(self, batch: Batch) -> None:
        self.texts = [text.text for text in batch.texts]
        self.examined: dict[int, tuple[str, float, bool]] = {}
        offsets = batch.offsets[batch.text_of]
        is_aside = batch.shared(is_set_aside) | batch.shared(headings)
        spans = batch.labelled_starts - offsets, batch.ends - offsets
        self.places = np.array([batch.text_of, *spans, is_aside]).T

    def examine(self, unit: int, length: Length) -> tuple[str, float, bool]:
        """Its wording, with its speaker's label; its cost; and whether it is prose."""
        number, start, end, is_aside = self.places[unit].tolist()
        wording = one_clean_line(self.texts[number][start:end])
        cost = length.cost(wording) if length.budget else 0
        found = self.examined[unit] = wording, cost, not (is_aside or NON_PROSE.match(wording))
        return found
