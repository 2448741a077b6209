"""Between the floats of training and a model's arrays, whose vectors count in whole `unit`s."""

import numpy as np

from trk.arrays import Arrays, Floats
from trk.tagging.neural.hash_table import HashTable, pack_table
from trk.tagging.neural.network import HIDDEN_STEP, MAX_INPUT
from trk.tagging.neural.prefilter import NEAR

# The root mean square of the hidden weights that training ends with.
USUAL_WEIGHT = 0.12


def stored_vectors(table: Arrays, vectors: Floats) -> tuple[Arrays, float]:
    """From `FeatureIndex.vectors_by_key`: vectors of 8 bits, and their unit."""
    unit = float(max(np.abs(vectors).max() / 127, 1e-9))
    sums = {name: np.rint(table[name] / unit).astype(np.int16) for name in ("base", "outside")}
    return table | sums | {"vectors": np.rint(vectors / unit).astype(np.int8)}, unit


def added_vectors(start: Arrays, table: Arrays, vectors: Floats, unit: float) -> Arrays:
    """The vectors of `start`, changed by those of `FeatureIndex.vectors_by_key`."""
    keys, old = table["feature_keys"], start["vectors"]
    changed = old[HashTable("feature", start)[keys]] + vectors[table["feature_rows"]] / unit
    rows = [len(old) + np.arange(len(keys)), start["feature_rows"]]
    return pack_table("feature", [keys, start["feature_keys"]], rows) | {
        "vectors": np.vstack([old, np.rint(changed).clip(-127, 127).astype(np.int8)]),
        "outside": np.rint(start["outside"] + table["outside"] / unit).astype(np.int16),
    }


def unit_of(arrays: Arrays) -> float:
    """Any unit gives the same tags. This one suits the learning rates."""
    return float(arrays["hidden"].std() * HIDDEN_STEP / USUAL_WEIGHT)


def stored_hidden(weights: Arrays, unit: float) -> Arrays:
    hidden = on_grid(weights["hidden"] * unit / HIDDEN_STEP)
    return {"hidden": hidden, "context": weights["context"] / HIDDEN_STEP}


def restored_hidden(arrays: Arrays, unit: float) -> Arrays:
    hidden = arrays["hidden"] * HIDDEN_STEP / unit
    return {"hidden": hidden, "context": arrays["context"] * HIDDEN_STEP}


def stored_head(weights: Arrays, unit: float) -> Arrays:
    """The prefilter is named `screen` in a model file."""
    return {name: weights[name] for name in ("output_bias", "transitions")} | {
        "output": on_grid(weights["output"] * HIDDEN_STEP),
        "screen": on_grid(weights["slopes"] * unit).reshape(len(NEAR), -1, len(weights["bias"])),
        "screen_bias": weights["bias"],
    }


def restored_head(arrays: Arrays, prefix: str, unit: float) -> Arrays:
    return {name: arrays[prefix + name] for name in ("output_bias", "transitions")} | {
        "output": arrays[f"{prefix}output"] / HIDDEN_STEP,
        "slopes": np.vstack([*arrays[f"{prefix}screen"]]) / unit,
        "bias": arrays[f"{prefix}screen_bias"],
    }


def on_grid(matrix: Floats) -> Floats:
    """Each column rounded so that its product with any inputs fits the 24 bits of a float32."""
    # Rounding adds up to half a step to each weight.
    room = 2**24 / MAX_INPUT - len(matrix) / 2
    steps = np.exp2(np.ceil(np.log2(np.abs(matrix).sum(axis=0) / room + 1e-30)))
    return (np.rint(matrix / steps) * steps).astype(np.float32)
