"""The encoding that a web page declares, as browsers understand it."""

from __future__ import annotations

import re

import webencodings

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"<(?:meta[^<>]*?charset|\?xml[^<>]*?encoding)\s*=[\s\"']*([\w:.-]+)", re.I
)
# Browsers read on past the 1,024 bytes that the standard asks for, and pages rely on it.
_SEARCHED_BYTES = 1 << 16


def declared_encoding(data: bytes) -> str | None:
    """None where the bytes tell more: a saved page is often UTF-8 under its old declaration."""
    if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        return None
    found = _DECLARATION.search(_COMMENT.sub(b"", data[:_SEARCHED_BYTES]))
    encoding = webencodings.lookup(found[1].decode()) if found else None
    if encoding is None or encoding.name.startswith(("utf-", "x-user", "replacement")):
        return None
    if encoding.name != "iso-2022-jp" and data.decode(errors="ignore").encode() == data:
        return None
    return "gb18030" if encoding.name == "gbk" else encoding.codec_info.name
