"""summarize --explain: every sentence with its score, its rank and its strongest links."""

import textwrap

import click

from trk.cli.views.links import strongest_links
from trk.formats.records import Record
from trk.summaries.summary import SentenceRanking
from trk.text.characters import one_clean_line

BAR_WIDTH = 8
LINKS = 3
MIN_TEXT_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"


def explanation(
    ranking: SentenceRanking | None, records: list[Record], *, width: int | None, colour: bool
) -> str:
    """A row a sentence. Rows wrap at `width`; with none, each is one line."""
    if ranking is None:
        return ""
    sentences, links = ranking.every_sentence(), strongest_links(ranking, LINKS)
    digits, top = len(str(len(sentences))), ranking.scores.max()
    links_width = max(LINKS * (digits + 1) - 1, len("links"))

    def cells(number: object, rank: object, score: str, bar: str, linked: str) -> str:
        return (
            f"{number:>{digits}}  {rank:>{max(digits, 4)}}  {score:>6} {bar:<{BAR_WIDTH}}  "
            f"{linked:<{links_width}}  "
        )

    rows = [cells("#", "rank", "score", "", "links") + "sentence"]
    for node, sentence in enumerate(sentences):
        if len(records) > 1 and sentence.index == 0:
            rows.append(f"==> {one_clean_line(str(records[sentence.source].id))} <==")
        linked = " ".join(str(target + 1) for target, _ in links.get(node, []))
        bar = _bar(sentence.score / top)
        left = cells(node + 1, sentence.rank or "", f"{sentence.score:.4f}", bar, linked)
        text = one_clean_line(sentence.text)
        lines = textwrap.wrap(text, max(width - len(left), MIN_TEXT_WIDTH)) if width else [text]
        row = left + f"\n{' ' * len(left)}".join(lines)
        rows.append(click.style(row, fg="green", bold=True) if colour and sentence.rank else row)
    return "\n".join([*rows, ""])


def _bar(share: float) -> str:
    full, part = divmod(round(share * BAR_WIDTH * 8), 8)
    return ("█" * full + _EIGHTHS[part]).rstrip()
