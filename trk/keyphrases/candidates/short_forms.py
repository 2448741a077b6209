"""Pairs phrases with their short forms: GFS with Google File System, Obama with Barack Obama."""

from __future__ import annotations

from collections import defaultdict

from trk.arrays import Bools, Ints
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.mentions import Mentions
from trk.keyphrases.candidates.tokens import Tokens

MAX_PERSONAL_WORDS = 3
# A name that begins with one of these is another thing than its last word.
_QUALIFIERS = frozenset(
    "North South East West Northern Southern Eastern Western Central New Latin Middle Greater "  # noqa: SIM905
    "Upper Lower Little".split()
)


def defined_forms(
    tokens: Tokens, compounds: Compounds, mentions: Mentions, phrase_of: Ints
) -> dict[int, int]:
    """The long form of each acronym that its text defines. Both are numbers of phrases."""

    def phrase_at(start: int, end: int) -> int | None:
        first, last = mentions.starts.searchsorted([start, start + 1]).tolist()
        ends = mentions.ends[first:last].tolist()
        return phrase_of.item(first + ends.index(end)) if end in ends else None

    long_forms: dict[int, int] = {}
    for first, acronym in compounds.definitions:
        short, long = phrase_at(acronym, acronym + 1), phrase_at(first, acronym)
        if short is not None and long is not None and short != long:
            long_forms.setdefault(short, long)
    return long_forms


def name_forms(tokens: Tokens, examples: Mentions, is_name: Bools, counts: Ints) -> dict[int, int]:
    """The one longer name, if there is just one, that each name of one word stands for.

    `examples` has the first mention of each phrase that cuts no name. A short form is the initials
    of the long one, or else its first or last word and comes after it. A first word that is the
    commoner may be the real topic, as Microsoft is beside Microsoft Office, so it takes the other.
    """
    names = is_name.nonzero()[0]
    starts, ends = examples.starts[names], examples.ends[names]
    if not (ends - starts > 1).any():
        return {}
    text, words = tokens.words.text, tokens.words
    spans = zip(words.starts[starts].tolist(), words.ends[ends - 1].tolist(), strict=True)
    alone: dict[tuple[int, str], tuple[int, int]] = {}
    # The long name, where it starts, and whether the short form is its first word.
    longer: defaultdict[tuple[int, str], list[tuple[int, int, bool]]] = defaultdict(list)
    for phrase, number, (start, end) in zip(
        names.tolist(), tokens.text_of[starts].tolist(), spans, strict=True
    ):
        parts = text[start:end].split()
        if len(parts) == 1:
            alone[number, parts[0]] = phrase, start
            continue
        initials = "".join([part[0] for part in parts])
        for acronym in {initials.upper(), "".join(filter(str.isupper, initials))}:
            longer[number, acronym].append((phrase, -1, False))
        if initials.isupper() and len(parts) <= MAX_PERSONAL_WORDS and parts[0] not in _QUALIFIERS:
            longer[number, parts[-1]].append((phrase, start, False))
            if len(parts) == 2:
                longer[number, parts[0]].append((phrase, start, True))
    forms = {}
    for key in sorted(alone.keys() & longer.keys()):
        (short, place), ((long, start, is_first), *others) = alone[key], longer[key]
        if not others and start < place:
            if is_first and counts[short] > 2 * counts[long]:
                forms[long] = short
            else:
                forms[short] = long
    return forms
