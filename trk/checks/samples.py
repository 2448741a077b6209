"""The texts of the checks: seeded nonsense in English form, a sentence a line."""

from itertools import product
from random import Random

ONE_SENTENCE = "The old keeper feeds a goat ."
QUERY = "Does the old keeper feed a goat?"
# Each of these has broken a summarizer, by a division by zero or an empty array.
AWKWARD = {
    "empty text": "",
    "one word": "Volcano",
    "one sentence": ONE_SENTENCE,
    "repeated sentences": "\n".join([ONE_SENTENCE] * 4),
    "stop words only": "It is so .\nSo it is .",
    "no word in common": "Cats purr .\nDogs bark .\nIt is so .",
    "other scripts": "Łódź grew 12 % .\nПчёлы любят клевер .\n蜜蜂 喜欢 三叶草 。\n🐝 !",
}
SYLLABLES = ["bar", "cob", "dun", "fen", "gil", "hop", "mor", "nut", "tar", "wick"]
# "mills" and "light" have two tags each, which leaves a tagger something to decide.
WORDS = {
    "DET": ["the", "a", "this"],
    "ADJ": ["old", "light", "green", "quiet", "heavy", "northern"],
    "NOUN": ["light", "mills", "keeper", "goat", *map("".join, product(SYLLABLES, repeat=3))],
    "VERB": ["feeds", "mills", "carries", "watches", "hides"],
    "ADP": ["near", "under", "with"],
    "PUNCT": ["."],
}
PATTERNS = [
    "DET NOUN VERB PUNCT",
    "DET ADJ NOUN VERB DET NOUN PUNCT",
    "DET NOUN VERB ADP DET ADJ NOUN NOUN PUNCT",
]
Tagged = tuple[list[str], list[str]]


def tagged_sentences(count: int, seed: int) -> list[Tagged]:
    """Words and their tags. A word's chance falls with its rank, as in real text."""
    random = Random(seed)
    sentences = []
    for _ in range(count):
        tags = random.choice(PATTERNS).split()
        words = [WORDS[tag][int((len(WORDS[tag]) + 1) ** random.random()) - 1] for tag in tags]
        sentences.append(([words[0].title(), *words[1:]], tags))
    return sentences


def text_of(count: int, seed: int) -> str:
    return "\n".join(" ".join(words) for words, _ in tagged_sentences(count, seed))


def records(count: int) -> list[dict[str, object]]:
    """Texts to train on, whose reference is one sentence and whose keyphrases are some nouns."""
    made: list[dict[str, object]] = []
    for seed in range(count):
        text = text_of(10, seed)
        nouns = [word for word in text.split() if word in WORDS["NOUN"]]
        reference = text.splitlines()[seed % 3]
        made.append({"id": seed, "text": text, "references": [reference], "keyphrases": nouns[:4]})
    return made


def questions(count: int) -> list[dict[str, object]]:
    """Texts to train on, each with a question that repeats the sentence that answers it."""
    made: list[dict[str, object]] = []
    for seed in range(count):
        text = text_of(10, seed)
        answer = text.splitlines()[seed % 10]
        evidence = [[text.index(answer), text.index(answer) + len(answer)]]
        made.append({"text": text, "questions": [{"query": answer, "evidence": evidence}]})
    return made
