"""Chooses the sentences of a summary from their scores.

Sentences wait in a queue, best first. The one at the head is looked at in the light of the summary
so far, and is either taken or put back with what it is now worth (lazy greedy; Minoux 1978). So
the many that never reach the head cost nothing.
"""

from math import exp, inf
from typing import NamedTuple

from trk.arrays import Floats
from trk.summaries.cohesion import unordered
from trk.summaries.selection.anaphora import MISSING, Anaphora
from trk.summaries.selection.coverage import FEW_SENTENCES, Coverage, needs_spreading
from trk.summaries.selection.length import SHORT_WORDS, Length
from trk.summaries.selection.openers import Reference
from trk.summaries.selection.queue import Queue
from trk.summaries.selection.reasons import Cause, Reason
from trk.summaries.selection.redundancy import Redundancy
from trk.summaries.selection.sentence_filter import FRAGMENT, NOT_PROSE, SENTENCE, SentenceFilter
from trk.text.characters import one_clean_line
from trk.text.documents import Document

# At diversity 1, a sentence keeps exp(-strength · said ** power) of its score, where `said` is the
# share of its terms that the summary has. In running text, a few shared terms are just the topic.
# In a collection the best sentences all say one thing, so there each shared term counts.
STRENGTH_AND_POWER, IN_COLLECTION = (5, 2), (4, 1)
# A summary longer than this soon has most terms, so that having them means less.
MAX_DISTINCT_SENTENCES = 30
COPY_SHARE = 0.1
SAMPLE = 20  # of the best sentences, to tell how many will fit in a budget
# A sentence is put back only if it has lost this much, which bounds how often that can happen.
TOLERANCE = 0.95
MAX_CONTEXT = 2  # sentences that come along with one
# What a sentence keeps of its score if it goes without a context that it can do without.
ALONE_SHARE = 0.8
# Once a sentence has not fitted, this much of a budget is left rather than filled with a scrap.
SPARE_SHARE = 0.08

# The grade and the worth that a unit goes back into the queue with, or no grade if it is out for
# good; the cause; and the other unit that the cause names.
Objection = tuple[int | None, float, Cause, int | None]


class Policy(NamedTuple):
    """How to select: the fields of the same names in `Weighting`."""

    diversity: float = 0
    standalone: bool = False
    coverage: bool = False


class Selection:
    """`chosen` lists nodes in the order of selection, with context before what leans on it.

    Whole sentences come first. Fragments, and sentences without their context, wait until those
    run out. What is not prose, and exact repeats, are taken only if there is nothing else or the
    whole text is wanted. If no sentence `fits` the budget, the best one is chosen.

    Inside, sentences go by their number in the batch, as units.
    """

    def __init__(self, document: Document, scores: Floats, policy: Policy) -> None:
        self.document, self.policy = document, policy
        self.chosen: list[int] = []
        self.fits = True
        batch = self._batch = document.batch
        self._first, self._scores = document.span.start, scores
        self._grade = batch.shared(SentenceFilter)
        self._antecedents = batch.shared(Anaphora) if policy.standalone else None
        self._redundancy = Redundancy(batch) if policy.diversity or policy.standalone else None
        self._examined: dict[int, tuple[int, str, float]] = {}
        self._taken: set[int] = set()
        self._wordings: dict[str, int] = {}  # the unit that was taken for each
        self._causes: dict[int, tuple[Cause, int | None]] = {}

    def reason(self, node: int) -> Reason:
        unit = self._first + node
        if unit not in self._taken and (grade := self._grade(unit)) > SENTENCE:
            cause, other = _BY_GRADE[grade], None  # whatever else held it back
        elif unit in self._causes:
            cause, other = self._causes[unit]
        elif unit in self._taken:
            cause, other = Cause.CHOSEN, None
        else:
            cause, other = Cause.OUTRANKED, None
        if other is None and cause in (Cause.REPEAT, Cause.SIMILAR) and self._redundancy:
            other = self._redundancy.closest(unit)
        return Reason(cause, None if other is None or other == MISSING else other - self._first)

    def fill(self, nodes: range, length: Length, prose_only: bool = False) -> None:
        """Add the best of these sentences, up to the length."""
        self._begin(nodes, length)
        queue, level, before = self._queue, SENTENCE, len(self.chosen)
        while self._slots > 0 and self._room > self._spare and (head := queue.pop()):
            grade, unit = head
            if grade > level:
                is_needed = len(self.chosen) == before or self._wants_all()
                if self._too_long or (grade == NOT_PROSE and (prose_only or not is_needed)):
                    break
                level = grade
            if unit not in self._taken and (objection := self._consider(unit, level)):
                later, worth, cause, other = objection
                self._causes[unit] = cause, other
                if later is not None:
                    queue.put_back(unit, later, worth)
        if len(self.chosen) == before and self._too_long:
            self.fits = False
            self._take(self._too_long[0])

    def _begin(self, nodes: range, length: Length) -> None:
        units = self._units = range(self._first + nodes.start, self._first + nodes.stop)
        self._length, self._budget = length, length.budget or 0
        self._slots, self._room = length.most_sentences(len(units)), self._budget or inf
        self._spare = 0.0
        self._too_long: list[int] = []
        self._waiting: dict[int, set[int]] = {}  # who leans on each missing unit or term
        self._queue = Queue(self._scores[nodes.start : nodes.stop], units.start)

        diversity, _, covers = self.policy
        is_collection = covers and self._batch.shared(unordered).item(self.document.number)
        strength, self._power = IN_COLLECTION if is_collection else STRENGTH_AND_POWER
        self._strength: float = diversity * strength
        self._coverage, bounds = None, self._grade.word_bounds
        self._tolerated = Reference.MILD
        words = bounds[units.stop] - bounds[units.start]
        is_long = words > SHORT_WORDS or len(units) > 2 * MAX_DISTINCT_SENTENCES
        if is_long and any(self.policy):
            best = [bounds[unit + 1] - bounds[unit] for unit in self._queue.fresh[-SAMPLE:]]
            wanted = length.likely_sentences(len(units), 1 + sum(best) / len(best))
            self._strength *= min(MAX_DISTINCT_SENTENCES / wanted, 1)
            if wanted > FEW_SENTENCES:  # the reader of a long summary expects gaps
                self._tolerated = Reference.CONJUNCTION
            if covers and not is_collection and needs_spreading(words, wanted):
                self._coverage = Coverage(self._batch, units, wanted)

    def _consider(self, unit: int, level: int) -> Objection | None:
        """Take the unit, or object to it. The cheaper objections come first."""
        worth, cause = self._worth(unit, level)
        if cause and self._queue.has_better(level, worth / TOLERANCE):
            return level, worth, cause, None
        grade, wording, cost = self._examined.get(unit) or self._examine(unit)
        if grade > level:
            return grade, worth, _BY_GRADE[grade], None
        if (same := self._wordings.get(wording)) is not None:
            if self._batch.text_of[same] != self._batch.text_of[unit]:
                return None, worth, Cause.REPEAT, same  # merged texts that share a sentence
            if level < NOT_PROSE:
                return NOT_PROSE, worth, Cause.REPEAT, same
        if cost > self._room and not self._length.overrun:
            self._too_long.append(unit)
            self._spare = SPARE_SHARE * self._budget
            return None, worth, Cause.TOO_LONG, None
        context, need = self._context(unit) if level == SENTENCE else ([], Reference.NONE)
        if context:
            objection = self._consider_with(context, unit, worth, cost)
            if not objection or need > self._tolerated:
                return objection
            alone = ALONE_SHARE * worth
            if self._queue.has_better(level, alone / TOLERANCE):
                together = objection[1] if objection[0] == SENTENCE else 0
                return level, max(alone, together), Cause.LEANS, context[-1]
        self._take(unit)
        return None

    def _consider_with(
        self, context: list[int], unit: int, worth: float, cost: float
    ) -> Objection | None:
        """The unit and its context come together if they can, and are worth it on average."""
        impossible = FRAGMENT, worth, Cause.LEANS, context[-1]
        if len(context) > min(MAX_CONTEXT, self._slots - 1) or context[0] not in self._units:
            return impossible
        mean = (worth + sum([self._worth(other)[0] for other in context])) / (len(context) + 1)
        if self._queue.has_better(SENTENCE, mean / TOLERANCE):
            return SENTENCE, mean, Cause.LEANS, context[-1]
        grades, wordings, costs = zip(*map(self._examine, context), strict=True)
        is_over = sum(costs) + (0 if self._length.overrun else cost) > self._room
        if is_over or max(grades) > SENTENCE or not self._wordings.keys().isdisjoint(wordings):
            return impossible
        for other in context:
            self._take(other)
            self._causes[other] = Cause.CONTEXT, unit
        self._take(unit)
        return None

    def _worth(self, unit: int, level: int = SENTENCE) -> tuple[float, Cause | None]:
        """Its score, marked down for what the summary has already; and the chief cause of that."""
        worth, cause = self._scores.item(unit - self._first), None
        if self._coverage and (need := self._coverage.need(unit)) < 1:
            worth, cause = worth * need, Cause.COVERED
            if self._queue.has_better(level, worth / TOLERANCE):  # no need to look further
                return worth, cause
        if self._strength and self._taken and self._redundancy:
            said, is_copy = self._redundancy.overlap(unit)
            worth *= exp(-self._strength * said**self._power)
            if is_copy:
                return worth * COPY_SHARE, Cause.REPEAT
            cause = cause or (Cause.SIMILAR if said else None)
        return worth, cause

    def _context(self, unit: int) -> tuple[list[int], Reference]:
        """What it leans on that the summary lacks, in order, and how much it needs that.

        What the context leans on in turn is part of it.
        """
        context: list[int] = []
        need = Reference.NONE
        if not (self._antecedents and self._redundancy):
            return context, need
        leaning, said_by = [unit], self._redundancy.said_by
        while leaning and len(context) <= MAX_CONTEXT:
            later = leaning.pop()
            for earlier, term, reference in self._antecedents(later):
                if earlier in self._taken or said_by.get(term, later) < later:
                    continue
                if later == unit:
                    need = max(need, reference)
                elif reference <= self._tolerated:
                    continue
                if earlier in context:
                    continue
                context.append(earlier)
                leaning += [] if earlier == MISSING else [earlier]
                for missing in (earlier, term) if term and term not in said_by else (earlier,):
                    self._waiting.setdefault(missing, set()).add(unit)
        return sorted(context), need

    def _examine(self, unit: int) -> tuple[int, str, float]:
        """Its grade, its wording and its cost."""
        wording = one_clean_line(self._grade.sentence(unit))
        cost = self._length.cost(wording) if self._budget else 0
        found = self._examined[unit] = self._grade(unit), wording, cost
        return found

    def _take(self, unit: int) -> None:
        _, wording, cost = self._examined[unit]
        self.chosen.append(unit - self._first)
        self._taken.add(unit)
        self._wordings[wording] = unit
        self._causes.pop(unit, None)
        self._slots, self._room = self._slots - 1, self._room - cost
        if self._coverage:
            self._coverage.add(unit)
        if self._redundancy:
            terms = self._redundancy.add(unit)
            # Those that lacked this sentence, or one of its terms, get another turn.
            for supplied in self._waiting.keys() & (terms | {unit}) if self._waiting else ():
                for other in self._waiting.pop(supplied):
                    self._queue.put_back(other, SENTENCE, self._scores.item(other - self._first))

    def _wants_all(self) -> bool:
        if not self._budget or self._length.sentences:
            return self._length.most_sentences(len(self._units)) == len(self._units)
        costs = map(self._length.cost, map(self._grade.sentence, self._units))
        return sum(costs) <= self._budget


_BY_GRADE = {FRAGMENT: Cause.FRAGMENT, NOT_PROSE: Cause.NOT_PROSE}


def select(document: Document, scores: Floats, length: Length, policy: Policy) -> Selection:
    selection = Selection(document, scores, policy)
    selection.fill(range(len(document)), length.for_text(document))
    return selection
