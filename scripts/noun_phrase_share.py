"""The share of trk's top ten keyphrases that are noun phrases, by a treebank's own tags.

Usage: python scripts/noun_phrase_share.py LANGUAGE FILE.conllu [--last SHARE] [--models FOLDER]

Fifteen sentences are a document. A noun phrase has a noun, has no verb, auxiliary, adverb, pronoun
or subordinator, and begins and ends with a noun, name, adjective, numeral or foreign word. A phrase
is judged at its first mention, by every token that it overlaps.
"""

import argparse
from pathlib import Path

from train_word_classes import read_treebank

import trk
from trk.keyphrases.candidates import classifier

SENTENCES = 15
NOUNS = {"NOUN", "PROPN"}
ENDS = {*NOUNS, "ADJ", "NUM", "X"}
BANNED = {"VERB", "AUX", "ADV", "PRON", "SCONJ"}


def documents(sentences, separator):
    """Each as its text and its words: (start, end, tag)."""
    for first in range(0, len(sentences), SENTENCES):
        text, words = "", []
        for sentence, tokens in sentences[first : first + SENTENCES]:
            at = len(text)
            words += [(at + a, at + b, row[3]) for a, b, rows in tokens for row in rows]
            text += sentence + separator
        yield text, words


def judged(sentences, language):
    """Each keyphrase, its tags, and whether they make a noun phrase."""
    for text, words in documents(sentences, "" if language in ("ja", "zh") else " "):
        for keyword in trk.keywords(text, language=language):
            start, end = keyword.spans[0]
            tags = [tag for a, b, tag in words if a < end and b > start]
            is_right = NOUNS & {*tags} and not BANNED & {*tags} and {tags[0], tags[-1]} <= ENDS
            yield keyword.text, tags, bool(is_right)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("file")
    parser.add_argument("--last", type=float, default=1, help="use only this share of the file")
    parser.add_argument("--models", type=Path, default=classifier.MODELS)
    given = parser.parse_args()
    classifier.MODELS = given.models
    sentences = list(read_treebank(given.file))
    sentences = sentences[round(len(sentences) * (1 - given.last)) :]
    verdicts = [is_right for *_, is_right in judged(sentences, given.language)]
    print(f"{100 * sum(verdicts) / len(verdicts):.1f}% of {len(verdicts)}")


if __name__ == "__main__":
    main()
