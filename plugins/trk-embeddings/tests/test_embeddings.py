"""These run the real model, which the first run downloads."""

import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from trk_embeddings import DEFAULT_MODEL
from trk_embeddings.encoder import load_encoder
from trk_embeddings.files import model_files

import trk

# No two sentences share a term, so only their meaning can rank them.
TEXT = (
    "Tulips bloom in April. The physician treated her patient. Copper conducts heat. "
    "A doctor cured the sick man. Nurses care for people who are ill."
)


def best(text, similarity="embeddings"):
    return trk.summarize(text, sentences=3, similarity=similarity)


def python(*arguments, **env):
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=TEXT, text=True, capture_output=True, env=os.environ | env)


def test_passes_the_checks():
    trk.check_plugin("embeddings")


def test_links_sentences_that_share_no_word():
    assert [sentence.index for sentence in best(TEXT).sentences] == [1, 3, 4]
    assert [sentence.index for sentence in best(TEXT, "bm25").sentences] == [0, 1, 2]


def test_cosines_are_those_that_sentence_transformers_documents():
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    vectors = np.array([load_encoder(DEFAULT_MODEL, 1).encode(text) for text in texts])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = (vectors @ vectors.T)[np.triu_indices(3, 1)]
    assert cosines == pytest.approx([0.6660, 0.1046, 0.1411], abs=1e-3)


def test_same_result_in_any_batch():
    awkward = "A lone \ud800 surrogate. " + "x1y2z3 " * 120
    batch = trk.summarize_many([awkward, TEXT, "Short."], sentences=3, similarity="embeddings")
    assert batch[1] == best(TEXT)


def test_model_from_a_folder(tmp_path):
    for file in model_files(DEFAULT_MODEL):
        (tmp_path / file.name).symlink_to(file)
    assert best(TEXT, f"embeddings:model={tmp_path}") == best(TEXT)


def test_missing_or_damaged_files_are_named(tmp_path):
    with pytest.raises(trk.PluginError, match=r"there is no .*model\.onnx"):
        best(TEXT, f"embeddings:model={tmp_path}")
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("cut short")
    with pytest.raises(trk.PluginError, match="cannot load the model"):
        best(TEXT, f"embeddings:model={tmp_path}")


def test_offline_gives_the_address_and_the_cure(tmp_path):
    arguments = ["-m", "trk", "summarize", "-s", "embeddings"]
    with socket.socket() as deaf:  # bound but not listening, so it refuses connections
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "no_proxy": "127.0.0.1"}
        done = python(*arguments, **hub, HF_HUB_CACHE=str(tmp_path))
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert f"huggingface.co/{DEFAULT_MODEL}" in line
    assert "model=FOLDER" in line


def test_listing_imports_no_runtime():
    done = python("-X", "importtime", "-m", "trk", "plugins")
    assert "trk-embeddings" in done.stdout
    assert not any(name in done.stderr for name in ("onnxruntime", "tokenizers", "huggingface_hub"))
