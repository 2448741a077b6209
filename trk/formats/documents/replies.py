"""Parts what the author of a message wrote from the messages it quotes, and from the signature."""

from __future__ import annotations

import re

_FROM = "From|Von|De|Da|Van|Od|Fra|Från|От|发件人|寄件者|差出人|보낸 사람"
# Outlook, and any program that forwards, puts a few headers above the earlier message.
_HEADERS = re.compile(
    rf"""^(?P<rule>(?:[-_]{{4}}[^\n]{{0,80}}|[^\n]{{0,40}}(?i:forwarded\ message):)\n\s{{0,8}})?
    \*?(?:{_FROM})\ ?[:：].*+\n
    (?:(?:[^\n:]{{0,200}}@[^\n:]{{0,200}}\n){{0,9}}\n?\*?[\w -]{{1,20}}[:：].*+\n){{2,8}}+""",
    re.MULTILINE | re.VERBOSE,
)
_SUBJECT = re.compile(
    r"(?i)@|\b(?:subject|betreff|objet|asunto|oggetto|assunto|onderwerp|тема)\b|主题"
)
# "On 3 May 2021, Ann <ann@...> wrote:", in any language, and perhaps wrapped.
_ATTRIBUTION = re.compile(r"@|\d:\d\d|\b\d{4}\b|wrote|writes|schrieb|écrit|escribió")
_SIGNATURE = re.compile(
    r"^(?:-- $|-----BEGIN PGP SIGNATURE|(?:Sent from|Get Outlook for|Envoyé de) [^.,\n]{1,40}$"
    r"|On [^\n]{8,120}(?:@|\d:\d\d)[^\n]{0,80} wrote:$"  # above a quotation that has no marks
    r"|Von meinem \w+ gesendet$|Enviado desde mi \w+$)",
    re.MULTILINE,
)
_CLOSING = re.compile(
    r"""--|(?:(?:best|kind|warm|many|with\ \w+|yours|all\ the)\ )?
    (?:regards|wishes|thanks|thank\ you|best|cheers|sincerely|truly|faithfully|cordialement
      |(?:\w+\ ){0,2}(?:grüße|grüßen|gruß)|(?:un\ )?saludos?|atentamente|atenciosamente)[,.!]?""",
    re.IGNORECASE | re.VERBOSE,
)
_DISCLAIMER = re.compile(r"(?is)(?=.*confidential)(?=.*(?:intended|in error))")
# A name, and soon below it a telephone number or an address on the net.
_CARD = re.compile(r"(?:[A-Z][\w.'-]*+ ?){2,4}\n(?:.*+\n){0,5}?.*?(?:\d[\d ().-]{8}|\w@\w|www\.)")
_ITEM = re.compile(r"(?:[-*•]|\d\d?[.)]) +(?:[a-z]|\w+ [a-z])")
_POSTSCRIPT = re.compile(r"\n(?=P\.? ?S\b)")
MAX_SIGNATURE_LINES, MAX_SIGNATURE_WORDS = 12, 12


def own_words(body: str, is_forward: bool = False) -> str:
    """A message that `is_forward` keeps the message that it passes on."""
    body += "\n"
    if is_forward and not _earlier_messages(body):
        body = re.sub(r"(?m)^> ?", "", body)
    kept, start = [], 0
    for headers in _earlier_messages(body)[: 1 + is_forward]:
        kept.append(body[start : headers.start()])
        start = headers.end()
    if len(kept) <= is_forward:
        kept.append(body[start:])
    text = "\n\n".join(_unsigned(_unquoted(part)) for part in kept)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _earlier_messages(body: str) -> list[re.Match[str]]:
    """Where their headers are. A list of `From:` and `To:` for a journey is not such a place."""
    return [
        headers
        for headers in _HEADERS.finditer(body)
        if headers["rule"] or _SUBJECT.search(headers[0])
    ]


def _unquoted(body: str) -> str:
    """Answers between quotations stay."""
    kept: list[str] = []
    in_quote = False
    for line in body.split("\n"):
        line = line if line == "-- " else line.rstrip()
        if not line.lstrip().startswith(">"):
            kept.append(line)
            in_quote = in_quote and not line
        elif not in_quote:
            _drop_attribution(kept)
            kept.append("")
            in_quote = True
    return "\n".join(kept)


def _drop_attribution(lines: list[str]) -> None:
    while lines and not lines[-1]:
        lines.pop()
    if lines and lines[-1].endswith((":", "：")) and _ATTRIBUTION.search(lines[-1]):
        last = lines.pop()
        is_wrapped = lines and not re.search(r"\b\d{4}\b", last) and not lines[-1].endswith(".")
        if is_wrapped and re.search(r"\d:\d\d", lines[-1]):
            lines.pop()


def _unsigned(body: str) -> str:
    paragraphs = _SIGNATURE.split(body, maxsplit=1)[0].rstrip().split("\n\n")
    if len(paragraphs) > 1 and _DISCLAIMER.match(paragraphs[-1]):
        paragraphs.pop()
    letter, *postscript = _POSTSCRIPT.split("\n\n".join(paragraphs), maxsplit=1)
    lines = letter.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    # A signature holds no sentence or list. It opens with a name, or a closing like "Regards,".
    end, below = len(lines), ""
    for number in filled[:0:-1][:MAX_SIGNATURE_LINES]:
        line = lines[number].strip()
        words = len(line.split())
        if _CLOSING.fullmatch(line) and (line.endswith(",") or _may_be_name(below)):
            end = number
            break
        if words > MAX_SIGNATURE_WORDS or (words > 3 and line[-1] in ".?!:") or _ITEM.match(line):
            break
        if not lines[number - 1] and _CARD.match("\n".join(lines[number:])):
            end = number
        below = line
    return "\n\n".join(["\n".join(lines[:end]), *postscript])


def _may_be_name(line: str) -> bool:
    """Whether this can follow "Thanks." in a signature, as "See you on Friday" cannot."""
    return not line[:1].islower() and sum(word.islower() for word in line.split()) < 2
