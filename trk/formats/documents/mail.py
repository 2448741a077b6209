"""The messages of an EML or mbox file: what each one's author wrote, and who, when and to whom."""

from __future__ import annotations

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from email.message import Message
from itertools import chain
from typing import Any

from trk.errors import TrkError
from trk.formats.documents.replies import own_words
from trk.formats.sources import decode, readable, without_terminal_codes
from trk.text.documents import Text

FIELDS = ("from", "to", "date", "subject")
# The line that opens a message in an mbox. Its time tells it from a sentence that begins so.
_SEPARATOR = re.compile(rb"\nFrom \S*+ [^\n]{0,40}?\d:\d\d[^\n]*+\n(?=[!-9;-~]++:)")
# RFC 2045 lets servers pad a line, but Python then misses the `=` that joins it to the next.
_PADDING = re.compile(rb"=[ \t]++(?=\r?\n)")
# Mail programs name the first of each pair, and write the second.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
_FORWARD = re.compile(r"(?i)\W*(?:fwd?|wg|tr|rv|enc|doorst|转发|転送)\s*[:：]")
# What a program adds to the plain version for a link or a picture, and above a signed message.
_INSERTED = re.compile(
    r"(?<=[^\s:])<(?:https?://|mailto:|tel:)[^<>\s]*+>|\[(?:cid|image):[^\[\]\n]*+\] ?"
    r"|\A\s*+-----BEGIN PGP SIGNED MESSAGE-----\n(?:.++\n)*+"
)
_ADDRESS = re.compile(r"https?://\S+")
MAX_STAND_IN = 400  # characters
_HIDDEN = """style, script, noscript, del, s, strike, [class*=signature], #Signature,
    [style*='display:none'], [style*='display: none']"""
_QUOTED = "blockquote[type=cite], blockquote[class*=_quote], [class*=_quote] blockquote"
_GAPS = {"p, li, tr, h1, h2, h3, h4, h5, h6, blockquote, hr": "\n\n", "div": "\n", "td, th": " "}


def read_mail(data: bytes) -> Iterator[Text | TrkError]:
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    for raw in _messages(data if b"\n" in data else data.replace(b"\r", b"\n")):
        try:
            yield _document(email.message_from_bytes(_PADDING.sub(b"=", raw)))
        except TrkError as error:
            yield error
        except RecursionError:
            yield TrkError("its parts are nested too deeply")


def _messages(data: bytes) -> Iterator[bytes]:
    if not data.startswith(b"From "):
        yield data
        return
    start = 0
    for end in [*(found.start() + 1 for found in _SEPARATOR.finditer(data)), len(data)]:
        yield re.sub(rb"\n>(>*From )", rb"\n\1", data[start:end])
        start = end


def _document(message: Message) -> Text:
    headers = {name.lower(): value for name, value in message.raw_items()}
    if not headers.keys() & {*FIELDS, "content-type"}:
        raise TrkError("not mail, for it has no From or Subject header; try --from text")
    fields = {name: _header(headers[name]) for name in FIELDS if name in headers}
    is_forward = bool(_FORWARD.match(fields.get("subject", "")))
    bodies = _bodies(message, is_forward) or _bodies(message, True)
    if any(body.lstrip().startswith("-----BEGIN PGP MESSAGE-----") for body in bodies):
        raise _encrypted()
    said = filter(None, [own_words(body, is_forward) for body in bodies])
    return Text("\n\n".join(said), fields=fields)


def _header(value: str) -> str:
    value = " ".join(readable(value).split())
    return str(email.policy.default.header_factory("subject", value)) if "=?" in value else value


def _encrypted() -> TrkError:
    return TrkError("encrypted; save it decrypted from your mail program")


def _bodies(part: Message, with_attached_mail: bool) -> list[str]:
    """The text of each part that is shown, in the plain version where there is one."""
    kind = part.get_content_type()
    if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
        raise _encrypted()
    if kind == "message/rfc822":
        if not with_attached_mail:
            return []
    elif part.get_content_disposition() == "attachment":
        return []
    if kind.startswith(("multipart/", "message/rfc822")):
        if not part.is_multipart():
            raise TrkError("damaged: the line that divides its parts is missing")
        parts: Any = part.get_payload()
        found = filter(None, (_bodies(inner, with_attached_mail) for inner in parts))
        return _fullest(found) if kind == "multipart/alternative" else [*chain(*found)]
    if kind not in ("text/plain", "text/html"):
        return []
    text = re.sub(r"\r+\n?", "\n", without_terminal_codes(_decoded(part)))
    if kind == "text/html":
        return [text] if (text := _from_html(text)).strip() else []
    text = _INSERTED.sub("", text)
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?=[^>\n])", joint, text, flags=re.MULTILINE)
    return [text] if text.strip() else []


def _fullest(versions: Iterator[list[str]]) -> list[str]:
    """The first, unless it only stands in for the next, as "View this in your browser" does."""
    first = next(versions, [])
    size = len(_ADDRESS.sub("", "".join(first)))
    if size > MAX_STAND_IN:
        return first
    other = next(versions, [])
    return other if len("".join(other).strip()) > 2 * size + 40 else first


def _decoded(part: Message) -> str:
    if transfer := part["content-transfer-encoding"]:  # Python would not know it with a space
        part.replace_header("content-transfer-encoding", str(transfer).strip())
    data: bytes = part.get_payload(decode=True)  # type: ignore[assignment]
    if any(type(defect).__name__ == "InvalidBase64LengthDefect" for defect in part.defects):
        raise TrkError("damaged: its base64 is cut short")
    try:
        charset = codecs.lookup(part.get_content_charset("ascii")).name
    except (LookupError, ValueError):
        charset = "ascii"
    if charset == "ascii" and not data.isascii():
        return decode(data, "its body, which names no usable charset")
    return data.decode(_SUPERSETS.get(charset, charset), "replace")


def _from_html(source: str) -> str:
    """The message as its plain version would have it, with `>` for what it quotes."""
    from trk.formats.documents.html.elements import parse_html

    page = parse_html(" ".join(source.split()))
    for selector, gap in _GAPS.items():
        for element in page.css(selector):
            element.insert_before(gap)
            element.insert_after(gap)
    for selector, stand_in in ("br", "\n"), (_QUOTED, ">"), (_HIDDEN, ""):
        # Each once, and inner ones first: a replaced element takes those within it along.
        for element in reversed({found.mem_id: found for found in page.css(selector)}.values()):
            element.replace_with(stand_in)
    return re.sub(r" ?\n ?", "\n", re.sub(" +", " ", page.body.text() if page.body else ""))
