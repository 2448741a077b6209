"""The share of five-sentence summaries in which a sentence points back to one that is missing.

Usage: python scripts/count_leaning.py FILE.jsonl...

It keeps a plain list of its own, so as not to judge trk's selection by trk's own rules.
"""

import re
import sys
from pathlib import Path
from typing import Any

import trk

OPENER = re.compile(
    r"\W*(He|She|They|It|His|Her|Their|Its|Th[eo]se|That|This(?! paper| work| study| article)"
    r"|But|And|So|Yet|Then|Also|However|Furthermore|Moreover|Therefore|Thus|Instead)\b"
)


def leaning_share(path: Path, **options: Any) -> float:
    faulty = []
    for summary in trk.summarize_many(trk.read(path), sentences=5, **options):
        kept = {-1, *(sentence.index for sentence in summary.sentences)}
        alone = [each.text for each in summary.sentences if each.index - 1 not in kept]
        faulty.append(any(map(OPENER.match, alone)))
    return sum(faulty) / len(faulty)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{name}\t{leaning_share(Path(name)):.1%}")
