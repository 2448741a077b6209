"""summa and sumy. Each splits and ranks sentences itself; they are then taken as trk's are."""

import sys
from functools import cache
from typing import Any, Literal

from trk_peers.tools import language_name, tool

ABBREVIATIONS = {
    "mr",
    "mrs",
    "ms",
    "dr",
    "prof",
    "st",
    "gov",
    "sen",
    "rep",
    "lt",
    "u.s",
    "fig",
    "vs",
}


def summa(
    texts: list[str], sentences: int | None, words: int | None, ratio: float | None, language: str
) -> list[str]:
    """summa's TextRank, the reference code of Barrios et al."""
    summarize, name = tool("summa.summarizer", "summa").summarize, language_name(language)
    summaries = []
    for text in texts:
        scored = summarize(text, ratio=1, language=name, split=True, scores=True)
        ranked = sorted(enumerate(scored), key=lambda item: -item[1][1])
        summaries.append(
            _take([(place, item[0]) for place, item in ranked], sentences, words, ratio)
        )
    return summaries


def summa_command(path: str) -> list[str]:
    tool("summa", "summa")
    return [sys.executable, "-m", "summa.textrank", "--text", path]


def sumy(
    texts: list[str],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    language: str,
    *,
    method: Literal["lexrank", "textrank"] = "lexrank",
) -> list[str]:
    """sumy's LexRank, with its stemmer and stop words."""
    name = language_name(language)
    if method == "lexrank":
        make = tool("sumy.summarizers.lex_rank", "sumy").LexRankSummarizer
    else:
        make = tool("sumy.summarizers.text_rank", "sumy").TextRankSummarizer
    summarizer = make(tool("sumy.nlp.stemmers", "sumy").Stemmer(name))
    summarizer.stop_words = tool("sumy.utils", "sumy").get_stop_words(name)
    parser = tool("sumy.parsers.plaintext", "sumy").PlaintextParser
    summaries = []
    for text in texts:
        ranked: list[Any] = []
        # sumy hands its ranking to the function that is to choose from it.
        document = parser.from_string(text, _tokenizer(name)).document
        summarizer(document, lambda infos, keep=ranked.extend: keep(infos) or [])
        summaries.append(
            _take([(info.order, str(info.sentence)) for info in ranked], sentences, words, ratio)
        )
    return summaries


@cache
def _tokenizer(language: str) -> Any:
    """sumy's own, on an untrained Punkt: the trained one is a separate download."""
    nltk = tool("nltk.tokenize", "nltk")
    punkt = nltk.PunktSentenceTokenizer()
    punkt._params.abbrev_types.update(ABBREVIATIONS)
    overrides = {
        "_get_sentence_tokenizer": lambda *_: punkt,
        "_get_word_tokenizer": lambda *_: nltk.NLTKWordTokenizer(),
    }
    return type("Tokenizer", (tool("sumy.nlp.tokenizers", "sumy").Tokenizer,), overrides)(language)


def _take(
    ranked: list[tuple[int, str]], sentences: int | None, words: int | None, ratio: float | None
) -> str:
    """From (place, sentence), best first: enough to reach the budget, in document order."""
    room = words or sentences or max(int(len(ranked) * (ratio or 0) + 0.5), 1)
    chosen = []
    for place, sentence in ranked:
        if room <= 0:
            break
        chosen.append((place, " ".join(sentence.split())))
        room -= len(sentence.split()) if words else 1
    return "\n".join(sentence for _, sentence in sorted(chosen))
