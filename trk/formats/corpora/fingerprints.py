"""A small sample of hashes of a model's training data, which tells if it has seen a test item.

Each data set keeps its smallest hashes (a bottom-k sketch). So of the items whose hash is at most
the largest one kept, those that were in the data set are known exactly.
"""

import re
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from trk.formats.corpora.datasets import Dataset

KEPT = 1024
_NO_LETTERS = re.compile(r"[\W_]+")


def fingerprints(datasets: Iterable[Dataset], keep: int | None = KEPT) -> list[str]:
    """For each data set, its smallest hashes in hexadecimal. They cannot give back a text."""
    kept = (sorted(_sizes_by_hash(dataset.items))[:keep] for dataset in datasets)
    return [" ".join(f"{number:x}" for number in numbers) for numbers in kept]


def share_seen(items: list[Any], seen: list[str]) -> float:
    """About what share of the items' text was in the data sets with these fingerprints."""
    sizes, total = _sizes_by_hash(items), 0.0
    for fingerprint in seen:
        kept = {int(number, 16) for number in fingerprint.split()}
        largest = max(kept) if len(kept) == KEPT else 1 << 32
        tested = sum(size for number, size in sizes.items() if number <= largest)
        total += sum(sizes[number] for number in kept & sizes.keys()) / (tested or 1)
    return min(total, 1)


def _sizes_by_hash(items: list[Any]) -> dict[int, int]:
    """Only letters and digits count, so that another copy of a corpus has the same hashes."""
    texts = {"".join(item.words) if hasattr(item, "words") else item.text for item in items}
    letters = (_NO_LETTERS.sub("", text).lower() for text in texts)
    return {crc32(text.encode(errors="replace")): len(text) for text in letters}
