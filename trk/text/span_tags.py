"""Reads entities and chunks off BIO tags and their variants."""

from collections.abc import Iterable, Sequence

SPAN_PREFIXES = ("B-", "I-", "E-", "S-", "L-", "U-")


def marks_spans(tagset: Iterable[str]) -> bool:
    """Whether these are BIO tags, or a variant such as BIOES."""
    inside = set(tagset) - {"O"}
    return bool(inside) and all(
        tag.startswith(SPAN_PREFIXES) or tag in ("B", "I") for tag in inside
    )


def spans_of(tags: Sequence[str]) -> set[tuple[int, int, str]]:
    """(start, end, kind). As in conlleval, an I- that continues nothing opens a span."""
    spans = set()
    start, open_kind = 0, None
    for place, tag in enumerate([*tags, "O"]):
        prefix, _, kind = tag.partition("-")
        if prefix not in ("I", "E", "L") or kind != open_kind:
            if open_kind is not None:
                spans.add((start, place, open_kind))
            start, open_kind = place, None if tag == "O" else kind
        if prefix in ("E", "L", "S", "U"):
            spans.add((start, place + 1, kind))
            open_kind = None
    return spans
