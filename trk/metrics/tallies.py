"""What one sentence or document adds to each score, as (part, whole)."""

from collections.abc import Container, Iterable, Sequence
from operator import eq

from trk.formats.corpora.tagged import TaggedSentence
from trk.metrics.rouge import METRICS, Score
from trk.metrics.stems import stemmer, words_of
from trk.text.span_tags import spans_of

Tally = dict[str, tuple[float, float]]
HEADLINES = ("mean", "evidence", "f1@10", "span_f1", "accuracy", "upos", "xpos", "tag", "words")
CUTOFFS = (5, 10, 15)
# The paper's final result is the mean of these three.
MEAN_OF = METRICS[:3]


def tally_summary(scores: dict[str, Score]) -> Tally:
    tally: Tally = {"mean": (sum(scores[name].f1 for name in MEAN_OF), len(MEAN_OF))}
    for name, score in scores.items():
        tally |= {f"{name}_{side}": (value, 1) for side, value in score._asdict().items()}
    return tally


def tally_evidence(evidence: Iterable[Sequence[int]], kept: Iterable[Sequence[int]]) -> Tally:
    """The share of the evidence's characters that lie in the kept spans. Spans may overlap."""
    wanted = {offset for start, end in evidence for offset in range(start, end)}
    found = wanted.intersection(offset for start, end in kept for offset in range(start, end))
    return {"evidence": (len(found) / len(wanted), 1)}


def tally_keyphrases(gold: Sequence[str], found: Sequence[str], language: str) -> Tally:
    """F1 at k is 2·hits / (k + gold phrases): a short list is not forgiven, nor a repeat paid."""
    stem = stemmer(language)
    wanted = {tuple(map(stem, words_of(phrase))) for phrase in gold} - {()}
    offered = [tuple(map(stem, words_of(phrase))) for phrase in found]
    return {
        f"f1@{k}": (2 * len(wanted.intersection(offered[:k])) / (k + len(wanted)), 1)
        for k in CUTOFFS
    }


def tally_tags(
    gold: TaggedSentence,
    tags: Sequence[str],
    vocabulary: Container[str] | None,
    spans: bool,
    kinds: Iterable[str] = (),
) -> Tally:
    """`vocabulary` holds the words of the training data, if those are known.

    Each of the `kinds` of span gets an F1 of its own.
    """
    right = [*map(eq, gold.tags, tags)]
    tally: Tally = {"accuracy": (sum(right), len(right))}
    if vocabulary is not None:
        known = [hit for word, hit in zip(gold.words, right, strict=True) if word in vocabulary]
        tally["known"] = sum(known), len(known)
        tally["unknown"] = sum(right) - sum(known), len(right) - len(known)
    if spans:
        wanted, offered = spans_of(gold.tags), spans_of(tags)
        hits = len(wanted & offered)
        tally["span_precision"] = hits, len(offered)
        tally["span_recall"] = hits, len(wanted)
        tally["span_f1"] = 2 * hits, len(offered) + len(wanted)
        for kind in kinds:
            own = [{span for span in each if span[2] == kind} for each in (wanted, offered)]
            tally[f"span_f1:{kind}"] = 2 * len(own[0] & own[1]), len(own[0]) + len(own[1])
    return tally


def headline(names: Container[str]) -> str:
    """The one score, of those that a task has, that a system is judged by."""
    return next(name for name in HEADLINES if name in names)
