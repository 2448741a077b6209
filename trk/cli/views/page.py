"""summarize --to html: one page that needs no other file. page.js draws the graph."""

import hashlib
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from html import escape, unescape
from itertools import groupby
from pathlib import Path
from unicodedata import bidirectional

from trk.cli.views.account import accounts, percent
from trk.formats.records import Record
from trk.summaries.summary import Extract, SentenceRanking
from trk.text.characters import one_clean_line
from trk.text.languages import NO_LANGUAGE

SUPPORTERS = 5
MAX_NAMED = 3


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
    sentences, language = ranking.every_sentence(), ranking.document.language
    tongue = f'lang="{"" if language == NO_LANGUAGE else language}"'
    items = "".join(
        _summary_item(node, sentences[node], names if len(names) > 1 else None)
        for node in sorted(ranking.chosen)
    )
    query = "" if ranking.query is None else f"<p>Query: <bdi>{_safe(ranking.query)}</bdi></p>"
    notes = "".join(f"<p>Note: {_safe(note)}</p>" for note in ranking.notes)
    return f"""<section>
<header>{title}{query}
<p>{len(ranking.chosen):,} of {len(sentences):,} sentences are chosen. Sentences are numbered in
the order of the text.</p>{notes}</header>
<main>
<details open><summary>Summary</summary>
<ul {tongue}>{items}</ul></details>
<p class="legend">The whole text, shaded from a low score <i></i> to a high one. Chosen sentences
are underlined, and blue ones support the sentence in the panel.</p>
<article {tongue}>
{"".join(_paragraphs(ranking, sentences, records, names))}</article>
</main>
<aside aria-label="Why">
<button class="back" hidden></button>
<svg viewBox="-128 -118 256 236" role="img" aria-label="The graph of the sentences"></svg>
<div class="why" aria-live="polite">
<h2>Why these sentences?</h2>
<p>Point at a sentence, tap it, or reach it with Tab, to see where its score comes from. Enter then
moves to the sentences that support it, and Escape comes back. In the graph, sentences run clockwise
from the top.</p>
</div>
<ol {tongue}></ol>
</aside>
</section>
"""


def _summary_item(node: int, sentence: Extract, names: list[str] | None) -> str:
    source = f" <cite><bdi>{names[sentence.source]}</bdi></cite>" if names else ""
    return (
        f'<li dir="{_direction(sentence.text)}"><button data-to="{node}"><b>{node + 1}</b> '
        f"{_safe(sentence.text)}{source}</button></li>\n"
    )


def _paragraphs(
    ranking: SentenceRanking, sentences: list[Extract], records: list[Record], names: list[str]
) -> Iterator[str]:
    blocks = ranking.document.batch.opens_block[ranking.document.span].cumsum().tolist()
    headings = [set(record.text.headings) for record in records]
    told, low, high = accounts(ranking, SUPPORTERS), ranking.scores.min(), ranking.scores.max()

    def span(node: int) -> str:
        sentence, account = sentences[node], told[node]
        # The root keeps one very high score from bleaching all the others.
        heat = ((sentence.score - low) / (high - low)) ** 0.5 if high > low else 0.5
        data = {"outcome": account.outcome, "score": account.score, "other": account.other}
        data["chosen"] = node + 1 if sentence.rank else None
        data["source"] = unescape(names[sentence.source]) if len(names) > 1 else None
        if account.supporters is not None:
            data["support"] = " ".join(f"{n}:{percent(share)}" for n, share in account.supporters)
        fields = [f'data-{k}="{escape(str(v))}"' for k, v in data.items() if v is not None]
        look = f'tabindex="0" dir="{_direction(sentence.text)}" style="--heat:{heat:.2f}"'
        return f"<span {look} {' '.join(fields)}>{_safe(sentence.text)}</span>"

    for _, block in groupby(range(len(sentences)), blocks.__getitem__):
        nodes = list(block)
        first = sentences[nodes[0]]
        if len(records) > 1 and first.index == 0:
            yield f'<h2 class="source">{names[first.source]}</h2>\n'
        tag = "h3" if first.start in headings[first.source] else "p"
        direction = _direction(" ".join(sentences[node].text for node in nodes))
        yield f'<{tag} dir="{direction}">{" ".join(map(span, nodes))}</{tag}>\n'


def _direction(text: str) -> str:
    """That of most of the words. A browser would go by the first letter, which may be a name's."""
    if text.isascii():
        return "ltr"
    classes = Counter(bidirectional(word[0]) for word in re.findall(r"\w+", text))
    return "rtl" if classes["R"] + classes["AL"] >= max(classes["L"], 1) else "ltr"


def _safe(text: object) -> str:
    return escape(one_clean_line(str(text)))
