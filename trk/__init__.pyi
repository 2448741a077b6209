# The public API. Type checkers read this file, and so does __init__.py, to import lazily.

from .arrays import Floats as Floats
from .arrays import Ints as Ints
from .checks.suite import check_plugin as check_plugin
from .errors import PluginError as PluginError
from .errors import TrkError as TrkError
from .errors import UsageError as UsageError
from .formats.model import Model as Model
from .graph.builder import Graph as Graph
from .graph.builder import Weights as Weights
from .graph.builder import build_graph as build_graph
from .graph.edges.base import Edges as Edges
from .graph.edges.base import ListedEdges as ListedEdges
from .graph.edges.factored import FactoredEdges as FactoredEdges
from .graph.edges.layered import LayeredEdges as LayeredEdges
from .graph.pagerank import pagerank as pagerank
from .keyphrases.candidates.phrases import Passage as Passage
from .keyphrases.extractor import Keyword as Keyword
from .keyphrases.extractor import keywords as keywords
from .keyphrases.extractor import keywords_many as keywords_many
from .keyphrases.weightings import PhraseWeights as PhraseWeights
from .learning import Example as Example
from .plugins.hooks import hookimpl as hookimpl
from .plugins.methods import Similarity as Similarity
from .plugins.methods import System as System
from .plugins.methods import Weighting as Weighting
from .plugins.parameters import Between as Between
from .plugins.similarities import check_size as check_size
from .plugins.similarities import factors as factors
from .plugins.similarities import matrix as matrix
from .plugins.similarities import pairwise as pairwise
from .plugins.similarities import vectors as vectors
from .summaries.summarizer import summarize as summarize
from .summaries.summarizer import summarize_many as summarize_many
from .summaries.summary import Summary as Summary
from .tagging.sentences import Examples as Examples
from .tagging.sentences import Sentences as Sentences
from .tagging.tagger import Tagger as Tagger
from .tagging.weights import TagWeights as TagWeights
from .text.documents import Batch as Batch
from .text.documents import Document as Document
from .text.documents import Sentence as Sentence
from .text.term_matrix import TermMatrix as TermMatrix
from .training import train as train

__version__: str
