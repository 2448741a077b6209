"""A similarity from a sentence-embedding model."""

from typing import Annotated, Any

import trk

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


def embeddings(
    document: trk.Document,
    *,
    model: str = DEFAULT_MODEL,
    threads: Annotated[int, trk.Between(1, 256)] = 1,
) -> Any:
    """Cosine of sentence embeddings, from an ONNX model on huggingface.co or in a folder."""
    from trk_embeddings.encoder import load_encoder  # here, for ONNX Runtime is slow to import

    encoder = load_encoder(model, threads)
    return [encoder.encode(sentence.text) for sentence in document]


@trk.hookimpl
def trk_similarities() -> dict[str, trk.Similarity]:
    return {"embeddings": trk.vectors(embeddings)}
