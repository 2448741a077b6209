"""A pretrained spaCy pipeline, without its parser and its entities."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

import trk
from trk_peers.tools import tool

DEFAULT_MODEL = "en_core_web_sm"


def tag(
    sentences: list[list[str]], *, model: str = DEFAULT_MODEL, tags: Literal["pos", "tag"] = "pos"
) -> list[list[str]]:
    """A pretrained spaCy pipeline. `tags=tag` gives its fine tags in place of UPOS."""
    nlp, make = _pipeline(model), tool("spacy.tokens", "spacy").Doc
    documents = nlp.pipe(make(nlp.vocab, words) for words in sentences)
    return [[getattr(token, f"{tags}_") for token in document] for document in documents]


def annotate(text: str, *, model: str = DEFAULT_MODEL) -> str:
    documents = _pipeline(model).pipe(text.split("\n\n"))
    return "".join(
        line for each in documents for sentence in each.sents for line in _rows(sentence)
    )


def _rows(sentence: Any) -> Iterator[str]:
    for number, token in enumerate((token for token in sentence if not token.is_space), 1):
        layers = token.lemma_, token.pos_, token.tag_, str(token.morph)
        misc = "_" if token.whitespace_ else "SpaceAfter=No"
        yield (
            "\t".join([str(number), token.text, *(x or "_" for x in layers), "_\t_\t_", misc])
            + "\n"
        )
    yield "\n"


@cache
def _pipeline(model: str) -> Any:
    try:
        nlp = tool("spacy", "spacy").load(model, exclude=["parser", "ner"])
    except OSError as error:
        raise trk.TrkError(
            f"spaCy has no {model}; run: python -m spacy download {model}"
        ) from error
    nlp.enable_pipe("senter")
    return nlp
