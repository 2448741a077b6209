"""Turns a sentence into a vector: the mean of a transformer's token vectors."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

import trk
from trk_embeddings.files import model_files

# Where sentence-transformers cuts the input of all-MiniLM-L6-v2.
MAX_TOKENS = 256


class Encoder:
    def __init__(self, network: Path, tokenizer: Path, threads: int) -> None:
        self.tokenizer = Tokenizer.from_file(tokenizer).compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self.session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self.inputs = [given.name for given in self.session.get_inputs()]

    def encode(self, text: str) -> Any:
        """One sentence a run, so that neither padding nor its neighbours can change its vector."""
        # The tokenizer refuses a lone surrogate, which JSON can hold.
        text = text.encode(errors="replace").decode()
        tokens = self.tokenizer.encode(text, padding=None, truncation=Truncation(MAX_TOKENS))
        fields = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        feed = {name: np.array([fields[name]], np.int64) for name in self.inputs}
        token_vectors = self.session.run(None, feed)[0][0]
        return token_vectors.mean(axis=0)


@cache
def load_encoder(model: str, threads: int) -> Encoder:
    files = model_files(model)
    try:
        return Encoder(*files, threads)
    except Exception as error:  # neither library has a base class for its errors
        cause = " ".join(str(error).split())
        raise trk.PluginError(
            f"trk-embeddings: cannot load the model {model}: {cause}; fetch its files again"
        ) from error
