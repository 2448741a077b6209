"""The votes of endings, against a plain count."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trk.tagging.annotation.endings import Endings

GROUPS, WORDS = st.sampled_from(["N", "N|x", "V"]), st.text("aé語", max_size=7)


def counted(known, group, word):
    runs = [
        (n, [edit for (g, w), edit in known.items() if g == group and w.startswith(word[:n])])
        for n in range(min(len(word), 5) + 1)
    ]
    totals = Counter()
    for n, edits in [run for run in runs if run[1]][-3:]:
        for edit in edits:
            totals[edit] += 1.5**n / (len(edits) + 1)
    return dict(totals)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.dictionaries(st.tuples(GROUPS, WORDS), st.integers(0, 5)),
    st.lists(st.tuples(GROUPS, WORDS), min_size=1),
)
def test_votes_equal_a_plain_count(known, asked):
    entries = sorted(("\t".join(key), edit) for key, edit in known.items())
    endings = Endings([key for key, _ in entries], np.array([e for _, e in entries], np.uint8))
    voters, edits, totals = endings.votes(*zip(*asked, strict=True), np.arange(len(asked)))
    for voter, question in enumerate(asked):
        own = totals[voters == voter].tolist()
        assert own == sorted(own, reverse=True)
        found = dict(zip(edits[voters == voter].tolist(), own, strict=True))
        assert found == pytest.approx(counted(known, *question))
