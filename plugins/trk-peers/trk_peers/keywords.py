"""Three keyword extractors."""

from trk_peers.tools import language_name, tool


def summa(texts: list[str], top: int, language: str) -> list[list[str]]:
    """summa's TextRank over words, with neighbouring keywords joined."""
    extract, name = tool("summa.keywords", "summa").keywords, language_name(language)
    # Its default, a fifth of the words, leaves too few phrases in a short text.
    return [extract(text, ratio=1, language=name, split=True)[:top] for text in texts]


def yake(texts: list[str], top: int, language: str) -> list[list[str]]:
    """YAKE: phrases of up to three words, scored by statistics of the text."""
    extractor = tool("yake", "yake").KeywordExtractor(lan=language, top=top)
    return [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def rapid_textrank(texts: list[str], top: int, language: str) -> list[list[str]]:
    """rapid-textrank's TextRank, written in Rust."""
    extractor = tool("rapid_textrank", "rapid-textrank").BaseTextRank(top_n=top, language=language)
    return [[phrase.text for phrase in extractor.extract_keywords(text).phrases] for text in texts]
