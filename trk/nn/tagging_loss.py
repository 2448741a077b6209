"""The gradients of the tagger's losses, for logits (words, tags) and the true tags (words,)."""

from __future__ import annotations

import numpy as np

from trk.arrays import Floats, Ints


def cross_entropy_gradient(logits: Floats, tags: Ints) -> Floats:
    """Of -log softmax(logits)[tag], the loss of the network and the transitions."""
    words = np.arange(len(tags))
    chances = logits - logits[words, logits.argmax(axis=1), None]
    # The floor keeps out subnormal numbers, which are slow.
    np.exp(chances.clip(-30, 0, out=chances), out=chances)
    chances /= np.einsum("wt->w", chances)[:, None]
    chances[words, tags] -= 1
    return chances


def logistic_gradient(logits: Floats, tags: Ints) -> Floats:
    """Of one logistic loss a tag, which trains the prefilter."""
    chances = (1 + np.tanh(logits / 2)) / 2
    chances[np.arange(len(tags)), tags] -= 1
    return chances
