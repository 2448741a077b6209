"""summarize --to html: one page that needs no other file. page.js draws the graph."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from trk.cli.views.links import strongest_links
from trk.formats.records import Record
from trk.summaries.summary import SentenceRanking
from trk.text.characters import one_clean_line
from trk.text.languages import NO_LANGUAGE

LINKS = 5
MAX_NAMED = 3
# A longer summary starts folded, so that it does not push the document out of sight.
MAX_UNFOLDED = 8


def frame() -> tuple[str, str]:
    """What goes before and after the sections. The policy lets no other script run."""
    style, script = (
        Path(__file__).with_suffix(suffix).read_text("utf-8") for suffix in (".css", ".js")
    )
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    opening = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>trk summarize</title>
<style>{style}</style>
"""
    return opening, f"<script>{script}</script>\n</html>\n"


def section(ranking: SentenceRanking | None, records: list[Record]) -> str:
    names = [_safe(record.place if record.id == "-" else record.id) for record in records]
    more = f" and {len(names) - MAX_NAMED:,} more" if len(names) > MAX_NAMED else ""
    title = f"<h1>{', '.join(names[:MAX_NAMED])}{more}</h1>"
    if ranking is None:
        return f"<section><header>{title}<p>No sentences.</p></header></section>\n"
    chosen, language = ranking.summary().sentences, ranking.document.language
    tongue = f'lang="{"" if language == NO_LANGUAGE else language}"'
    items = "".join(
        f'<li dir="auto" data-to="{node}">{_safe(sentence.text)}</li>\n'
        for node, sentence in zip(sorted(ranking.chosen), chosen, strict=True)
    )
    notes = "".join(f"<p>Note: {_safe(note)}</p>" for note in ranking.notes)
    return f"""<section>
<header>{title}
<p>{len(chosen):,} of {len(ranking.document):,} sentences chosen. Darker shading is a higher
score; a number is the order of selection.</p>{notes}</header>
<main>
<details{" open" * (len(chosen) <= MAX_UNFOLDED)}><summary>Summary</summary>
<ul {tongue}>{items}</ul></details>
<article {tongue}>
{"".join(_paragraphs(ranking, records, names))}</article>
</main>
<aside>
<svg viewBox="-110 -110 220 220" role="img" aria-label="The graph of the sentences"></svg>
<p class="status">Sentences run clockwise from the top. Point at one, here or in the text, to
see its strongest links. Click to hold them.</p>
<ol></ol>
</aside>
</section>
"""


def _paragraphs(ranking: SentenceRanking, records: list[Record], names: list[str]) -> Iterator[str]:
    sentences, links = ranking.every_sentence(), strongest_links(ranking, LINKS)
    blocks = ranking.document.batch.opens_block[ranking.document.span].cumsum().tolist()
    headings = [set(record.text.headings) for record in records]
    low, high = ranking.scores.min(), ranking.scores.max()

    def span(node: int) -> str:
        sentence = sentences[node]
        # The root keeps one very high score from bleaching all the others.
        heat = ((sentence.score - low) / (high - low)) ** 0.5 if high > low else 0.5
        data = f'style="--heat:{heat:.2f}" data-score="{sentence.score:.3g}"'
        if node in links:
            listed = " ".join(f"{target}:{share:.3f}" for target, share in links[node])
            data += f' data-links="{listed}"'
        if sentence.rank:
            data += f' data-rank="{sentence.rank}" tabindex="0"'
        return f"<span {data}>{_safe(sentence.text)}</span>"

    for _, block in groupby(range(len(sentences)), blocks.__getitem__):
        nodes = list(block)
        first = sentences[nodes[0]]
        if len(records) > 1 and first.index == 0:
            yield f'<h2 class="source">{names[first.source]}</h2>\n'
        tag = "h3" if first.start in headings[first.source] else "p"
        yield f'<{tag} dir="auto">{" ".join(map(span, nodes))}</{tag}>\n'


def _safe(text: object) -> str:
    return escape(one_clean_line(str(text)))
