"""Pairs phrases with their short forms: GFS with Google File System, Obama with Barack Obama."""

from __future__ import annotations

from collections.abc import Iterator

from trk.arrays import Bools, Ints
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.mentions import Mentions
from trk.keyphrases.candidates.tokens import Tokens

MAX_PERSONAL_WORDS = 3
# A first word that is this many times as common as its longer name is the topic.
TOPIC_RATIO = 3
# A name that begins with one of these is another thing than its last word.
_QUALIFIERS = frozenset(
    "North South East West Northern Southern Eastern Western Central New Latin Middle Greater "  # noqa: SIM905
    "Upper Lower Little".split()
)
# The word after one of these is a surname.
_PARTICLES = frozenset(["van", "von", "bin", "ibn"])


def defined_forms(
    tokens: Tokens, compounds: Compounds, mentions: Mentions, phrase_of: Ints
) -> dict[int, int]:
    """The long form of each acronym that its text defines. Both are numbers of phrases."""

    def phrase_at(start: int, end: int) -> int | None:
        first, last = mentions.starts.searchsorted([start, start + 1]).tolist()
        ends = mentions.ends[first:last].tolist()
        return phrase_of.item(first + ends.index(end)) if end in ends else None

    long_forms: dict[int, int] = {}
    for first, end, acronym in compounds.definitions:
        short, long = phrase_at(acronym, acronym + 1), phrase_at(first, end)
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
    is_long = examples.ends[names] - examples.starts[names] > 1
    longs, shorts = names[is_long], names[~is_long]
    if not (len(longs) and len(shorts)):
        return {}
    alone: dict[int, dict[str, tuple[int, int]]] = {}
    for phrase, text, name, start in _spelled(tokens, examples, shorts):
        alone.setdefault(text, {})[name] = phrase, start
    acronym_initials = {text: {name[0] for name in alone[text] if name.isupper()} for text in alone}
    pairs: dict[int, int] = {}
    # For each short form, the long ones that it could stand for, and whether they come before it.
    longer: dict[int, list[tuple[int, bool]]] = {}
    for long, text, name, start in _spelled(tokens, examples, longs):
        if text not in alone or len(parts := name.split()) == 1:
            continue
        own, forms = alone[text], {}
        if name[0] in acronym_initials[text]:
            initials = "".join([part[0] for part in parts])
            forms = {initials.upper(): -1, "".join(filter(str.isupper, initials)): -1}
        if parts[0] in own or parts[-1] in own:
            forms |= dict.fromkeys(_short_names(parts), start)
        for form, after in forms.items():
            if form in own:
                short, place = own[form]
                if form == parts[0] and counts[short] > TOPIC_RATIO * counts[long]:
                    pairs[long] = short
                else:
                    longer.setdefault(short, []).append((long, after < place))
    for short, ((long, is_earlier), *others) in longer.items():
        if is_earlier and not others and short not in pairs.values():
            pairs[short] = long
    return pairs


def _short_names(parts: list[str]) -> list[str]:
    """The words of a name that could stand for all of it."""
    if not _PARTICLES.isdisjoint(parts):
        return parts[-1:]
    is_personal = len(parts) <= MAX_PERSONAL_WORDS and all(part[0].isupper() for part in parts)
    if not is_personal or parts[0] in _QUALIFIERS:
        return []
    return parts if len(parts) == 2 else parts[-1:]


def _spelled(
    tokens: Tokens, examples: Mentions, phrases: Ints
) -> Iterator[tuple[int, int, str, int]]:
    """Each phrase, its text, its spelling and its offset."""
    words, firsts = tokens.words, examples.starts[phrases]
    starts, ends = words.starts[firsts].tolist(), words.ends[examples.ends[phrases] - 1].tolist()
    spellings = map(words.text.__getitem__, map(slice, starts, ends))
    return zip(phrases.tolist(), tokens.text_of[firsts].tolist(), spellings, starts, strict=True)
