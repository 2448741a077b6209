"""Rank text on graphs. Each public name is imported when first used, to keep start-up short."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "trk.errors": ["PluginError", "TrkError", "UsageError"],
    "trk.formats.model": ["Model"],
    "trk.graph.builder": ["Graph", "Weights", "build_graph"],
    "trk.graph.edges": ["Edges"],
    "trk.graph.factored": ["FactoredEdges"],
    "trk.graph.layered": ["LayeredEdges"],
    "trk.graph.listed": ["ListedEdges"],
    "trk.graph.pagerank": ["pagerank"],
    "trk.keyphrases.extractor": ["Keyword", "keywords", "keywords_many"],
    "trk.plugins.hooks": ["hookimpl"],
    "trk.plugins.methods": ["Similarity", "System", "Weighting"],
    "trk.plugins.parameters": ["Between"],
    "trk.plugins.similarities": ["factors", "matrix", "pairwise", "vectors"],
    "trk.summaries.summarizer": ["Summary", "summarize", "summarize_many"],
    "trk.tagging.tagger": ["Tagger"],
    "trk.text.documents": ["Document", "Sentence"],
    "trk.training": ["train"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'trk' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOME_OF[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
