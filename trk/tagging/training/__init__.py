"""From tagged sentences to a model with every layer that they have."""

from trk.tagging.training.annotator import train_tagger

__all__ = ["train_tagger"]
