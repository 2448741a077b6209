"""How one model file holds several layers of annotation.

The main layer is described by the header's `about`, and has the arrays with plain names. Each
further one is described in about["layers"], and has the arrays named `LAYER/...`. A layer of tags
also sees the main layer's arrays, so that a weighting can share a network among them.
"""

from collections.abc import Sequence
from typing import Any

from trk.arrays import Arrays
from trk.errors import unknown_name
from trk.formats.model import Model

TOKENS, UPOS, XPOS, FEATS, LEMMA = LAYERS = ("tokens", "upos", "xpos", "feats", "lemma")
# The main layer's name when it is from no column of CoNLL-U.
PLAIN = "tag"


def main_layer(model: Model) -> str:
    return model.about.get("layer", PLAIN)


def further_layers(model: Model) -> dict[str, dict[str, Any]]:
    return model.about.get("layers", {})


def own_arrays(arrays: Arrays, prefix: str) -> Arrays:
    start = f"{prefix}/"
    return {name[len(start) :]: array for name, array in arrays.items() if name.startswith(start)}


def prefixed(arrays: Arrays, prefix: str) -> Arrays:
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def layer_model(model: Model, name: str) -> Model:
    """One layer, as if it were a model of its own."""
    further = further_layers(model)
    shared = {k: array for k, array in model.arrays.items() if k.partition("/")[0] not in further}
    if name not in further:
        return model._replace(arrays=shared)
    own = own_arrays(model.arrays, name)
    return model._replace(
        about=further[name], arrays=own if name in (TOKENS, LEMMA) else shared | own
    )


def with_layer(model: Model, name: str, layer: Model) -> Model:
    """The model with one more layer, or with another in its place."""
    about = model.about | {"layers": further_layers(model) | {name: layer.about}}
    kept = {k: array for k, array in model.arrays.items() if not k.startswith(f"{name}/")}
    return model._replace(about=about, arrays=kept | prefixed(layer.arrays, name))


def checked_layers(names: str | Sequence[str]) -> list[str]:
    """`upos,lemma` or a list, in the usual order."""
    given = names.split(",") if isinstance(names, str) else names
    asked = [name.strip().lower() for name in given]
    for name in asked:
        if name not in LAYERS:
            raise unknown_name("layer", name, LAYERS)
    return [name for name in LAYERS if name in asked]
