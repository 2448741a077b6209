"""What is said in SRT and WebVTT subtitles: the cues joined into prose, with times and speakers."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trk.errors import TrkError
from trk.text.characters import UNSPACED, kind_of
from trk.text.documents import Text
from trk.text.speakers import possible_labels

# A silence this long, in seconds, ends a paragraph.
PAUSE = 2.0
# A rolling caption repeats at least this many words, or a whole line, and at most so much.
MIN_REPEATED_WORDS, MAX_REPEAT = 3, 400
_TIME = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})??)"
_TIMING = re.compile(rf"^[ \t]*+{_TIME}[ \t]*+--?>[ \t]*+{_TIME}(?![\d.,:]).*+", re.MULTILINE)
# Whisper's output, SBV, and a transcript copied from a video's page, which gives no ends.
_OTHER_LAYOUTS = {
    rf"^\[{_TIME} --> {_TIME}\]": r"\n\1 --> \2\n",
    rf"^{_TIME},{_TIME}$": r"\1 --> \2",
    rf"^{_TIME}[ \t]*+\n+": r"\n\1 --> 9999:00:00\n",
}
_VOICE = re.compile(r"<v(?:\.[^ <>]*+)?[ \t]++([^<>]*+)>")
# Ruby is a reading aid above the words, and {\an8} a position.
_MARKUP = re.compile(r"<rt>[^<]*+|</?[A-Za-z][^<>]*+>|<\d[\d:.]*+>|\{\\[^{}]*+\}")
_SOUND = re.compile(
    r"\[[^\[\]]*+\]|\([A-Z][A-Z ,'-]{4,}+\)(?<=[GS]\))|(?:^|(?<=^-)|(?<=^- ))\([^()]*+\)|[♪♫]", re.M
)
_NEW_VOICE = re.compile(r"\s*+(?:>>+|[-–—](?!\d))\s*")
_SENTENCE_END = re.compile(r"[.?!。？！।؟][\"'”’»)]*$")


class CueLine(NamedTuple):
    """A line of a cue. `speaker` is empty for a new voice with no name, and None for the same."""

    start: float
    end: float
    text: str
    speaker: str | None
    opens_cue: bool


def read_subtitles(source: str) -> Text:
    source = re.sub(r"\r+\n?", "\n", source)
    if not _TIMING.search(source):
        for layout, as_srt in _OTHER_LAYOUTS.items():
            source = re.sub(layout, as_srt, source, flags=re.MULTILINE)
    if source.strip() and not _TIMING.search(source) and not source.lstrip().startswith("WEBVTT"):
        raise TrkError("no line of times like 00:00:01,000 --> 00:00:04,000; try --from text")
    lines = _without_repeats(_with_names(list(_lines(source))))
    ends = sum(bool(_SENTENCE_END.search(line.text)) for line in lines)
    is_punctuated = 20 * ends > len(lines)
    parts: list[str] = []
    times, speakers, offset, speaker = [], [], 0, ""
    for before, line in zip([None, *lines], lines, strict=False):
        is_turn = line.speaker is not None and (line.speaker != speaker or not speaker)
        gap = ""
        if before:
            may_end = not is_punctuated or _SENTENCE_END.search(before.text)
            if is_turn or (may_end and line.start - before.end >= PAUSE):
                gap = "\n\n"
            elif not _is_unspaced(before.text[-1] + line.text[0]):
                gap = " "
        offset += len(gap)
        if line.speaker is not None and line.speaker != speaker:
            speakers.append((offset, speaker := line.speaker))
        times.append((offset, line.start))
        parts += [gap, line.text]
        offset += len(line.text)
    return Text("".join(parts), times=tuple(times), speakers=tuple(speakers))


def _lines(source: str) -> Iterator[CueLine]:
    _, *pieces = _TIMING.split(source)
    for start, end, following in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        # After an empty line come notes, and the next cue's name. Its number may follow at once.
        cue, blank, _ = following.partition("\n\n")
        if not blank:
            cue = re.sub(r"(?<=\S)[ \t]*+\n[ \t]*+\d++[ \t]*+\n\Z|\n[ \t]++\n.*+\n\Z", "", cue)
        opens_cue, speaker = True, None
        for line in _SOUND.sub("", cue).split("\n"):
            if voice := _VOICE.search(line):
                speaker = html.unescape(voice[1]).strip(" -")
            line = _SOUND.sub("", html.unescape(_MARKUP.sub("", line)))
            if dash := _NEW_VOICE.match(line):
                line, speaker = line[dash.end() :], speaker or ""
            if text := " ".join(line.split()):
                yield CueLine(_seconds(start), _seconds(end), text, speaker, opens_cue)
                opens_cue, speaker = False, None


def _seconds(stamp: str) -> float:
    parts = stamp.replace(",", ".").split(":")
    if len(parts) == 4:
        parts[2:] = [f"{parts[2]}.{parts[3]}"]
    return round(sum(float(part) * 60**power for power, part in enumerate(parts[::-1])), 3)


def _with_names(lines: list[CueLine]) -> Iterator[CueLine]:
    """A label such as `Ann:` is a name if it is in capitals, or comes back in a change of voice."""
    labels = [next(iter(possible_labels(f"{line.text} ")), None) for line in lines]
    turns = Counter(label.name for label in labels if label)
    are_many = 10 * turns.total() >= len(lines)
    pending = None
    for line, label in zip(lines, labels, strict=True):
        if label and (
            label.name.isupper()
            or label.is_certain
            or line.speaker == ""
            or (are_many and turns.total() > len(turns))
        ):
            line = line._replace(text=line.text[label.end :].strip(), speaker=label.name)
        if line.text:
            yield line._replace(speaker=pending or line.speaker)
        pending = None if line.text else line.speaker


def _without_repeats(lines: Iterator[CueLine]) -> list[CueLine]:
    """Rolling captions show again the end of the cue before, and add to it."""
    before: list[CueLine] = []
    kept: list[CueLine] = []
    for cue in _cues(lines):
        repeated = _overlap(before, cue) if before and cue[0].start - before[0].end < 0.5 else 0
        if repeated:
            kept[-1] = kept[-1]._replace(end=cue[0].end)
        for line in cue:
            if text := line.text[repeated:].strip():
                kept.append(line._replace(text=text, speaker=None) if repeated else line)
            repeated = max(repeated - len(line.text) - 1, 0)
        before = cue
    return kept


def _cues(lines: Iterator[CueLine]) -> list[list[CueLine]]:
    cues: list[list[CueLine]] = []
    for line in lines:
        if line.opens_cue or not cues:
            cues.append([])
        cues[-1].append(line)
    return cues


def _overlap(before: list[CueLine], cue: list[CueLine]) -> int:
    """How many characters at the start of the cue repeat the end of the one before."""
    if cue[0].speaker and cue[0].speaker not in [line.speaker for line in before]:
        return 0
    shown = " ".join(["", *(line.text for line in before)])[-MAX_REPEAT:]
    text = " ".join([*(line.text for line in cue), ""])
    for space in re.finditer(" ", shown):
        tail = shown[space.end() :]
        is_enough = len(tail) >= len(before[-1].text) or tail.count(" ") >= MIN_REPEATED_WORDS - 1
        if is_enough and text.startswith(f"{tail} "):
            return len(tail)
    return 0


def _is_unspaced(neighbours: str) -> bool:
    return not neighbours.isascii() and all(
        kind_of(character) == UNSPACED or character in "。、，！？" for character in neighbours
    )
