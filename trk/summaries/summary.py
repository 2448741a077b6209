"""What summarizing returns."""

from collections.abc import Callable
from typing import NamedTuple, Self

from trk.arrays import Floats
from trk.graph.builder import Graph
from trk.summaries.query.selection import Evidence
from trk.summaries.selection.length import Length
from trk.summaries.selection.outline import section_titles
from trk.summaries.selection.reasons import Cause, Reason
from trk.summaries.selection.selector import Selection
from trk.text.characters import one_clean_line
from trk.text.documents import Document


class Extract(NamedTuple):
    """A sentence: `text` is the characters from `start` to `end` of text number `source`.

    `index` is its place in that text, from 0, and `rank` the order of selection, from 1; 0 if it
    was not chosen. `page`, `section`, `time` and `speaker` are None unless the format knows them.
    It is `labelled` if its text begins with its speaker's label.
    """

    index: int  # type: ignore[assignment]  # the documented name hides tuple.index
    rank: int
    score: float
    start: int
    end: int
    text: str
    source: int = 0
    labelled: bool = False
    page: int | None = None
    section: str | None = None
    time: float | None = None
    speaker: str | None = None


class Summary(NamedTuple):
    """The chosen sentences in document order, and anything that the user should be told."""

    sentences: list[Extract]
    notes: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        """Each sentence as it is printed: with its speaker's name, when the speaker changes."""
        lines, speaker = [], None
        for sentence in self.sentences:
            is_new = sentence.speaker and sentence.speaker != speaker and not sentence.labelled
            speaker = sentence.speaker
            lines.append(one_clean_line(f"{speaker}: {sentence.text}" if is_new else sentence.text))
        return lines

    @property
    def text(self) -> str:
        """A sentence a line."""
        return "\n".join(self.lines)

    def __str__(self) -> str:
        return self.text


class Outline(Summary):
    """A summary whose sentences are printed under the headings of their sections."""

    __slots__ = ()

    @property
    def lines(self) -> list[str]:
        lines, section = [], None
        for line, sentence in zip(super().lines, self.sentences, strict=True):
            heading = "" if sentence.section == section else f"{sentence.section}\n"
            section = sentence.section
            lines.append(f"{heading}  {line}" if section else line)
        return lines


class SentenceRanking(NamedTuple):
    """All that led to a summary. Node i of `graph` is sentence i of `document`."""

    document: Document
    graph: Graph
    scores: Floats
    chosen: list[int]
    notes: tuple[str, ...]
    selection: Selection | Evidence
    query: str | None  # if one steered the walk
    trained: bool  # whether the weighting has a model
    is_outline: bool

    def summary(self) -> Summary:
        nodes = sorted(self.chosen)
        if not self.is_outline:
            return Summary(self._extracts(nodes), self.notes)
        titled = zip(self._extracts(nodes), section_titles(self.document, nodes), strict=True)
        return Outline([each._replace(section=title) for each, title in titled], self.notes)

    def reasons(self) -> list[Reason]:
        """Why each sentence is in the summary, or is not."""
        reasons = [*map(self.selection.reason, range(len(self.document)))]
        for node in self.selection.chosen[len(self.chosen) :]:  # dropped by `within`
            reasons[node] = Reason(Cause.TOO_LONG)
        return reasons

    def within(self, length: Length, printed: Callable[[Summary], str] = str) -> Self:
        """Without the last choices, if the `printed` summary would exceed the budget."""
        if length.overrun or not length.budget:
            return self

        def text_of(chosen: list[int]) -> str:
            return printed(self._replace(chosen=chosen).summary())

        chosen, notes = length.fitted(self.chosen, text_of), self.notes
        note = f"no sentence fits in {length.budget} {length.unit}, so the best one is given"
        if len(chosen) == 1 and note not in notes and not length.holds(text_of(chosen)):
            notes += (note,)
        return self._replace(chosen=chosen, notes=notes)

    def every_sentence(self) -> list[Extract]:
        return self._extracts(list(range(len(self.document))))

    def _extracts(self, nodes: list[int]) -> list[Extract]:
        """`nodes` ascend."""
        batch, first = self.document.batch, self.document.span.start
        ranks = {node: rank for rank, node in enumerate(self.chosen, 1)}
        extracts, next_text = [], 0
        for node in nodes:
            if (unit := first + node) >= next_text:
                number = batch.text_of.item(unit)
                text, offset = batch.texts[number], batch.offsets.item(number)
                text_start, next_text = batch.text_bounds[number : number + 2].tolist()
                starts = batch.labelled_starts if text.speakers else batch.starts
                source = number - self.document.number
                is_marked = text.pages or text.headings or text.times or text.speakers
            start, end = starts.item(unit) - offset, batch.ends.item(unit) - offset
            index, rank, score = unit - text_start, ranks.get(node, 0), self.scores.item(node)
            fields = index, rank, score, start, end, text.text[start:end], source
            if is_marked:
                spoken = batch.starts.item(unit) - offset
                extracts.append(Extract(*fields, start < spoken, **text.where(spoken)))
            else:
                extracts.append(Extract(*fields))
        return extracts
