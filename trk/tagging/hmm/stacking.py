"""The paper's combined TextRank: a decision tree over what the two walks propose."""

from __future__ import annotations

import warnings

import numpy as np

from trk.arrays import Arrays, Floats, Ints, sizes_of
from trk.tagging.weights import Nodes

PROPOSALS = 3
LEAF_SIZE = 15
# Fitting takes time and memory in proportion to the examples times the tags.
MAX_EXAMPLES_TIMES_TAGS = 20_000_000


def proposals(forward: Nodes, inverse: Nodes) -> Floats:
    """Each walk's three best tags and their scores: (words, 12). A missing one is -1."""
    columns = []
    for walk in (forward, inverse):
        left = walk._replace(scores=walk.scores.copy())
        for _ in range(PROPOSALS):
            best = left.best()
            columns += [np.where(left.scores[best] < 0, -1, left.tags[best]), left.scores[best]]
            left.scores[best] = -1
    # Rounded, so that no split of the tree falls between two roundings of one number.
    return np.stack(columns, axis=1).round(4).astype(np.float32)


def fit(proposed: Floats, answers: Ints, tags: int, seed: int) -> Arrays:
    """The tree as arrays. `votes` counts the examples in each of `cells`, leaf * tags + tag."""
    from sklearn.tree import DecisionTreeClassifier

    if not len(answers):
        proposed, answers = np.zeros((1, 4 * PROPOSALS), np.float32), np.zeros(1, np.intp)
    stride = 1 + len(answers) * tags // MAX_EXAMPLES_TIMES_TAGS
    proposed, answers = proposed[::stride], answers[::stride]
    classifier = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=LEAF_SIZE, random_state=seed % 2**32
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that a tiny corpus has many tags
        tree = classifier.fit(proposed, answers).tree_
    cells, votes = np.unique(classifier.apply(proposed) * tags + answers, return_counts=True)
    return {
        "children": np.stack([tree.children_left, tree.children_right], axis=1),
        "column": tree.feature.copy(),
        "threshold": tree.threshold.copy(),
        "cells": cells,
        "votes": votes,
    }


def decide(arrays: Arrays, nodes: Nodes, forward: Nodes, inverse: Nodes) -> Floats:
    """Each node's votes in its word's leaf. The walks settle ties, with less than one vote."""
    leaves = _leaves(arrays, proposals(forward, inverse))
    wanted = (leaves * arrays["forward"].shape[1]).repeat(sizes_of(nodes.bounds)) + nodes.tags
    found = arrays["cells"][:-1].searchsorted(wanted)
    votes = arrays["votes"][found] * (arrays["cells"][found] == wanted)
    return votes + (forward.scores + inverse.scores) / 2


def check(arrays: Arrays) -> None:
    children = arrays["children"]
    if not ((children < 0) | (children > np.arange(len(children))[:, None])).all():
        raise ValueError("its tree has a cycle")


def _leaves(arrays: Arrays, proposed: Floats) -> Ints:
    children = arrays["children"]
    reached, moving = np.zeros(len(proposed), np.intp), np.arange(len(proposed))
    while len(moving := moving[children[reached[moving], 0] >= 0]):
        at = reached[moving]
        goes_right = proposed[moving, arrays["column"][at]] > arrays["threshold"][at]
        reached[moving] = children[at, goes_right.astype(np.intp)]
    return reached
