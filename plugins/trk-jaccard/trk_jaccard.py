"""Jaccard similarity: the share of two sentences' terms that both have."""

from typing import Any, Literal

import numpy as np

import trk

Unit = Literal["terms", "words"]


def jaccard(a: trk.Sentence, b: trk.Sentence, *, unit: Unit = "terms") -> float:
    """Shared terms over all the terms of two sentences."""
    ours, theirs = _units(a, unit), _units(b, unit)
    return len(ours & theirs) / max(len(ours | theirs), 1)


def jaccard_matrix(document: trk.Document, *, unit: Unit = "terms") -> Any:
    """The weights of jaccard, for all pairs in one matrix product."""
    from scipy.sparse import csr_array  # here, so that listing the plugins does not pay for it

    sets = [_units(sentence, unit) for sentence in document]
    sizes = np.array([len(units) for units in sets])
    known, columns = np.unique([item for units in sets for item in units], return_inverse=True)
    rows = np.arange(len(sets)).repeat(sizes)
    holds = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(sets), len(known)))
    shared = (holds @ holds.T).toarray()
    return shared / np.maximum(sizes[:, None] + sizes - shared, 1)


def _units(sentence: trk.Sentence, unit: Unit) -> set[str]:
    return set(sentence.terms if unit == "terms" else map(str.casefold, sentence.words))


@trk.hookimpl
def trk_similarities() -> dict[str, trk.Similarity]:
    return {"jaccard": trk.pairwise(jaccard), "jaccard-fast": trk.matrix(jaccard_matrix)}
