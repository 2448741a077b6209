"""Gathers openly licensed text of many genres, and splits it into words for the teacher.

python gather.py SETS WORDNET FOLDER
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from treebank import Paragraph, Word, write_conllu

from trk.text.treebank import tokenize
from trk.text.words import Words

# These would drown out the other genres.
MAX_WORDS = {"abstracts": 300_000, "definitions": 450_000, "meetings": 250_000}
MAX_SENTENCE_WORDS = 100
_CLITIC = re.compile(r"n['’]?t|['’](s|m|d|ll|re|ve)?|s|m|ve|re|not|na|ta", re.IGNORECASE)


def records(sets: Path, *names: str) -> Iterator[dict]:
    for name in names:
        with (sets / f"{name}.jsonl").open(encoding="utf-8") as file:
            yield from map(json.loads, file)


def lines(sets: Path, field: str, *names: str) -> Iterator[str]:
    for record in records(sets, *names):
        value = record[field]
        text = value if isinstance(value, str) else "\n\n".join(value)
        # Some stories have a blank line after every printed line.
        yield from re.sub(r"(?<=[\w,])\n+(?=[a-z])", " ", text).split("\n")


def respaced_article(line: str) -> str:
    """Wikipedia's text has lost the space before brackets and quotes, and has one after hyphens."""
    line = re.sub(r' ?" ?([^"]*?) ?"', r' "\1"', line)
    line = re.sub(r" ?([(\[$£]) ", r" \1", line)
    return re.sub(r"(?<=\w[-/]) | (?=’s\b)", "", line)


def respaced_turn(line: str) -> str:
    """A turn of a meeting, without its speaker and with marks joined to their words."""
    line = line.partition(": ")[2].replace("_", "")
    return re.sub(r" (?=[,.?!]|'(s|m|d|ll|re|ve)\b)", "", line)


def glosses(wordnet: Path) -> Iterator[str]:
    for part in ("verb", "adj", "adv", "noun"):
        for line in (wordnet / f"data.{part}").read_text("utf-8").splitlines():
            yield line.partition(" | ")[2].strip()


def genres(sets: Path, wordnet: Path) -> dict[str, Iterable[str]]:
    reviews = [
        f"summaries/{name}.{part}" for name in ("yelp", "amazon") for part in ("train", "dev")
    ]
    asked = records(sets, "questions/fairytaleqa.train", "questions/qmsum.train")
    return {
        "reviews": [*lines(sets, "text", *reviews), *lines(sets, "references", *reviews)],
        "wikipedia": map(
            respaced_article, (sets / "text/wikipedia.txt").read_text("utf-8").splitlines()
        ),
        "examples": (e for gloss in glosses(wordnet) for e in re.findall(r'"([^"]+)"', gloss)),
        "stories": lines(sets, "text", "summaries/squality.train"),
        "plots": lines(sets, "references", "summaries/squality.train", "summaries/qmsum.train"),
        "meetings": map(respaced_turn, lines(sets, "text", "summaries/qmsum.train")),
        "tales": lines(sets, "text", "questions/fairytaleqa.train"),
        "questions": [q["query"] for record in asked for q in record["questions"]][::2],
        "abstracts": lines(sets, "text", "summaries/scitldr.train"),
        "titles": lines(sets, "title", "summaries/scitldr.train", "summaries/scisumm.train"),
        "definitions": (
            gloss.partition('"')[0].strip(" ;:").replace("`", "'") for gloss in glosses(wordnet)
        ),
    }


def split(text: str) -> Paragraph:
    """The words, cut only where a sentence surely ends. The teacher finds the other ends."""
    tokens = tokenize(Words(text))
    paragraph: Paragraph = [[]]
    for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True):
        form, sentence = text[start:end], paragraph[-1]
        if re.search(r"""\w\w[.!?]["”’']? ["“‘']?[A-Z]""", text[max(start - 5, 0) : start + 2]):
            ends = sentence[-2:]
            if ends and ends[-1].space_after and any(w.form in (".", "!", "?") for w in ends):
                paragraph.append(sentence := [])
        is_joined = bool(sentence) and text[start - 1].isalpha()
        # A lone apostrophe is a possessive only after an s.
        is_quote = form in ("'", "’") and text[start - 1] != "s"
        is_clitic = is_joined and not is_quote and bool(_CLITIC.fullmatch(form))
        sentence.append(Word(form, text[end : end + 1] in ("", " "), is_clitic))
    return [sentence for sentence in paragraph if 0 < len(sentence) <= MAX_SENTENCE_WORDS]


def sample(texts: Iterable[str], words: int | None) -> Iterator[str]:
    """The distinct texts, thinned out evenly to about so many words."""
    distinct = [text for text in dict.fromkeys(" ".join(t.split()) for t in texts) if text]
    share = min(1.0, words / sum(text.count(" ") + 1 for text in distinct)) if words else 1.0
    return (t for n, t in enumerate(distinct) if int((n + 1) * share) > int(n * share))


def main(sets: Path, wordnet: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for genre, texts in genres(sets, wordnet).items():
        paragraphs = list(filter(None, map(split, sample(texts, MAX_WORDS.get(genre)))))
        write_conllu(folder / f"{genre}.conllu", paragraphs)
        print(genre, sum(len(sentence) for paragraph in paragraphs for sentence in paragraph))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
