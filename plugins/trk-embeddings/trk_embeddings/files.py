"""Finds a model's two files: in a folder, in the Hugging Face cache, or by downloading them."""

from pathlib import Path

import trk

NETWORK, TOKENIZER = "onnx/model.onnx", "tokenizer.json"


def model_files(model: str) -> tuple[Path, Path]:
    """The network and the tokenizer of a folder, or of a name such as `owner/model`."""
    folder = Path(model).expanduser()
    if folder.is_dir() or folder.is_absolute() or model.startswith("."):
        return _in_folder(folder, NETWORK), _in_folder(folder, TOKENIZER)
    return _from_hub(model, NETWORK), _from_hub(model, TOKENIZER)


def _in_folder(folder: Path, file: str) -> Path:
    name = Path(file).name
    for path in (folder / file, folder / name):
        if path.is_file():
            return path
    raise trk.PluginError(
        f"trk-embeddings: there is no {folder / name}; "
        f"a model's folder holds {Path(NETWORK).name} and {TOKENIZER}"
    )


def _from_hub(model: str, file: str) -> Path:
    import huggingface_hub as hub

    try:
        # The cache comes first, so that a model once fetched needs no network and never changes.
        if isinstance(cached := hub.try_to_load_from_cache(model, file), str):
            return Path(cached)
        # With no network this fails at once, where the download would retry for half a minute.
        address = hub.hf_hub_url(model, file)
        hub.get_hf_file_metadata(address, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
        return Path(hub.hf_hub_download(model, file))
    except Exception as error:  # the hub's errors, its HTTP client's and the disk's
        raise trk.PluginError(
            f"trk-embeddings: cannot download https://huggingface.co/{model}/resolve/main/{file} "
            f"({type(error).__name__}); check the name and the network, or put {NETWORK} and "
            f"{TOKENIZER} in a folder and give -s embeddings:model=FOLDER"
        ) from error
