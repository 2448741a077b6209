"""summarize --explain: every sentence, with the reasons for its score and its fate."""

import textwrap

import click

from trk.cli.views.account import Account, accounts, percent
from trk.formats.records import Record
from trk.summaries.summary import SentenceRanking
from trk.text.characters import one_clean_line

BAR_WIDTH = 8
SUPPORTERS = 3
MIN_TEXT_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"


def explanation(
    ranking: SentenceRanking | None, records: list[Record], *, width: int | None, colour: bool
) -> str:
    """Each sentence and then its account. They wrap at `width`; with none, each is one line."""
    if ranking is None:
        return ""
    sentences, top = ranking.every_sentence(), ranking.scores.max()
    digits = len(str(len(sentences)))
    indent = " " * (digits + BAR_WIDTH + 4)

    def wrapped(text: str) -> str:
        lines = textwrap.wrap(text, max(width - len(indent), MIN_TEXT_WIDTH)) if width else [text]
        return f"\n{indent}".join(lines)

    rows = [f"Query: {one_clean_line(ranking.query)}"] if ranking.query is not None else []
    rows += [f"{len(ranking.chosen):,} of {len(sentences):,} sentences are chosen (*).", ""]
    for node, account in enumerate(accounts(ranking, SUPPORTERS)):
        sentence = sentences[node]
        if len(records) > 1 and sentence.index == 0:
            rows.append(f"==> {one_clean_line(str(records[sentence.source].id))} <==")
        row = f"{'*' if sentence.rank else ' '} {node + 1:>{digits}} "
        row += f"{_bar(sentence.score / top):<{BAR_WIDTH}} {wrapped(one_clean_line(sentence.text))}"
        why = indent + wrapped(_in_words(account))
        rows.append(click.style(row, fg="green", bold=True) if colour and sentence.rank else row)
        rows.append(click.style(why, dim=True) if colour else why)
    return "\n".join([*rows, ""])


def _in_words(account: Account) -> str:
    words = f"{account.outcome} {account.score}"
    if not account.supporters:
        return words
    listed = ", ".join(f"{node + 1} ({percent(share)})" for node, share in account.supporters)
    return f"{words} Supported by {listed}."


def _bar(share: float) -> str:
    full, part = divmod(round(share * BAR_WIDTH * 8), 8)
    return ("█" * full + _EIGHTHS[part]).rstrip()
