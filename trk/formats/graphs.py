"""Writes the graphs of any task to a file, through NetworkX."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import networkx as nx

from trk.arrays import Floats
from trk.errors import TrkError, UsageError, unknown_name
from trk.formats.atomic_write import atomic_write
from trk.graph.builder import Graph
from trk.graph.reference import to_networkx
from trk.text.characters import one_clean_line

MAX_EDGES = 2_000_000
_NOT_XML = {0xFFFE: None, 0xFFFF: None}


def _write_json(graph: nx.DiGraph, file: Any) -> None:
    file.write(json.dumps(nx.node_link_data(graph, edges="edges")).encode())


WRITERS = {
    ".graphml": nx.write_graphml,
    ".gexf": nx.write_gexf,
    ".gml": nx.write_gml,
    ".json": _write_json,
}


def labelled_graph(
    graph: Graph, labels: Sequence[str], scores: Floats, **columns: Sequence[Any]
) -> nx.DiGraph:
    """The graph with each node's `text`, `score` and `restart` weight, and any other columns."""
    digraph = to_networkx(graph)
    for name, values in {"text": labels, "score": scores.tolist(), **columns}.items():
        for node, value in enumerate(values):
            digraph.nodes[node][name] = _clean(value) if isinstance(value, str) else value
    return digraph


def _clean(label: str) -> str:
    return one_clean_line(label).translate(_NOT_XML)


class GraphFile:
    """Gathers graphs as the unconnected parts of one. Each node names its `document`."""

    def __init__(self, path: str, inputs: Sequence[str | int]) -> None:
        self.path, self.union = path, nx.DiGraph()
        self.edges = 0
        extension = Path(path).suffix.lower()
        if extension not in WRITERS:
            raise unknown_name("graph file extension", extension, WRITERS)
        self.writer = WRITERS[extension]
        if os.path.exists(path) and any(_same_file(path, given) for given in inputs):
            raise UsageError(f"{path} is an input; give --graph another file")

    def add(self, graph: nx.DiGraph, document: str) -> None:
        self.edges += graph.number_of_edges()
        if self.edges > MAX_EDGES:
            raise TrkError(f"{self.path}: over the limit of {MAX_EDGES:,} edges; give less text")
        for attributes in graph.nodes.values():
            attributes.setdefault("document", _clean(document))
        self.union.update(nx.convert_node_labels_to_integers(graph, len(self.union)))

    def write(self) -> None:
        with atomic_write(self.path, "the graph") as file:
            self.writer(self.union, file)


def _same_file(path: str, given: str | int) -> bool:
    return os.path.exists(given) and os.path.samestat(os.stat(path), os.stat(given))
