"""Says in plain words why each sentence has its score, and why it was chosen or passed over."""

from typing import NamedTuple

from trk.graph.attribution import Attribution
from trk.summaries.selection.reasons import Cause, Reason
from trk.summaries.summary import SentenceRanking

# Finding one sentence's supporters takes time in proportion to the text. So that the total stays
# bounded, a text of over 7,000 sentences names them only for its chosen and best sentences.
PAIRS = 49_000_000
MIN_SHARE = 0.0005  # less would be shown as 0.0%
# {other} is the number of the sentence that the cause names.
OUTCOMES = {
    Cause.CHOSEN: "Chosen.",
    Cause.CONTEXT: "Chosen as context: {other} depends on it.",
    Cause.OUTRANKED: "Passed over: the summary was full before its turn.",
    Cause.REPEAT: "Passed over: it repeats {other}.",
    Cause.SIMILAR: "Passed over: much of it is already said, most of all by {other}.",
    Cause.COVERED: "Passed over: its part of the text is already covered.",
    Cause.LEANS: "Passed over: it depends on {other}, which is not in the summary.",
    Cause.TOO_LONG: "Passed over: it is too long for the room that was left.",
    Cause.FRAGMENT: "Passed over: it is not a whole sentence.",
    Cause.NOT_PROSE: "Passed over: it is not prose, but a heading, caption, notice or the like.",
}


class Account(NamedTuple):
    """`supporters` are (node, share of the score), or None if they were not looked for."""

    outcome: str
    score: str
    supporters: list[tuple[int, float]] | None
    other: int | None


def accounts(ranking: SentenceRanking, supporters: int) -> list[Account]:
    """One for each sentence. In the words, sentences are numbered from 1."""
    attribution, size = Attribution(ranking.graph, ranking.scores), len(ranking.scores)
    order = (-ranking.scores).argsort(kind="stable")
    traced = {*order[: PAIRS // size].tolist(), *ranking.chosen[: PAIRS // size]}
    source, places = _source(ranking), (order.argsort() + 1).tolist()
    reasons, made = ranking.reasons(), []
    for node, own in enumerate(attribution.restart_shares.tolist()):
        reason, own_percent = reasons[node], round(100 * own)
        score = (
            f"It ranks {_ordinal(places[node])} of {size:,}. {own_percent}% of its score comes "
            f"from {source}, and {100 - own_percent}% from other sentences."
        )
        found = attribution.supporters(node, supporters) if node in traced else None
        found = found and [pair for pair in found if pair[1] >= MIN_SHARE]
        made.append(Account(_outcome(reason), score, found, reason.other))
    return made


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.095 else f"{share:.0%}"


def _source(ranking: SentenceRanking) -> str:
    """What the restart weights stand for."""
    restart = ranking.graph.restart
    if ranking.query is not None:
        return "the query"
    if restart.min() == restart.max():
        return "the even start that all sentences get"
    return "the model" if ranking.trained else "the weighting"


def _outcome(reason: Reason) -> str:
    other = "another sentence" if reason.other is None else f"sentence {reason.other + 1}"
    return OUTCOMES[reason.cause].format(other=other)


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"
