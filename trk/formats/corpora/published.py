"""Readers for corpora that their makers released in a layout of their own."""

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from trk.errors import TrkError
from trk.formats.corpora.examples import LabelledText, questions_of

XQUAD_ARTICLES = 8


def members(archive: bytes, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The files of a ZIP or tar archive whose names match, in order, unpacked only in memory."""
    if archive.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            for name in sorted(zipped.namelist()):
                if re.fullmatch(pattern, name):
                    yield name, zipped.read(name)
    elif not tarfile.is_tarfile(io.BytesIO(archive)):
        raise TrkError(f"cannot take the members {pattern} from a file that is no ZIP or tar")
    else:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tarred:
            for name in sorted(tarred.getnames()):
                if re.fullmatch(pattern, name) and (file := tarred.extractfile(name)):
                    yield name, file.read()


def inspec(data: bytes) -> Iterator[LabelledText]:
    """A ZIP of N.abstr, a title and an abstract, and N.uncontr. A tab marks a wrapped line."""
    texts = {name: text.decode("latin-1") for name, text in members(data, r"\d+\.(abstr|uncontr)")}
    for number in dict.fromkeys(name.partition(".")[0] for name in texts):
        phrases = map(_tidy, re.split(r";\s", texts[f"{number}.uncontr"]))
        yield LabelledText(number, _tidy(texts[f"{number}.abstr"].replace("\r", "\n")), [*phrases])


def news_writers(data: bytes) -> Iterator[LabelledText]:
    articles: dict[str, LabelledText] = {}
    for row in json.loads(data):
        blank = LabelledText(row["article_id"], _tidy(row["article"]), [])
        articles.setdefault(blank.id, blank).answers.append(row["summary"].strip())
    yield from articles.values()


def scitldr(data: bytes) -> Iterator[LabelledText]:
    for paper in map(json.loads, data.splitlines()):
        abstract = " ".join(" ".join(paper["source"]).split())
        yield LabelledText(paper["paper_id"], abstract, [*map(_tidy, paper["target"])])


def squality_plots(data: bytes) -> Iterator[LabelledText]:
    """The first question about each story asks for its plot."""
    for story in map(json.loads, data.splitlines()):
        plots = _responses(story["questions"][0])
        yield LabelledText(story["metadata"]["passage_id"], _tidy(story["document"]), plots)


def squality_questions(data: bytes) -> Iterator[LabelledText]:
    for story in map(json.loads, data.splitlines()):
        text = _tidy(story["document"])
        for question in story["questions"][1:]:
            name = f"{story['metadata']['passage_id']}-{question['question_number']}"
            yield LabelledText(name, text, _responses(question), question["question_text"])


def xquad(data: bytes) -> Iterator[LabelledText]:
    """Several articles make a document, so that it is far longer than the budget."""
    articles = json.loads(data)["data"]
    for number, first in enumerate(range(0, len(articles), XQUAD_ARTICLES)):
        text, asked = "", []
        for article in articles[first : first + XQUAD_ARTICLES]:
            for paragraph in article["paragraphs"]:
                for question in paragraph["qas"]:
                    answer = question["answers"][0]
                    start = len(text) + answer["answer_start"]
                    asked.append(
                        (question["question"].strip(), [(start, start + len(answer["text"]))])
                    )
                text += paragraph["context"] + "\n\n"
        yield from questions_of(str(number), text.removesuffix("\n\n"), asked)


def qmsum_questions(data: bytes) -> Iterator[LabelledText]:
    """The evidence for a question is some runs of turns."""
    for number, meeting in enumerate(map(json.loads, data.splitlines())):
        turns = _turns(meeting)
        starts = [*accumulate(map(len, turns), initial=0)]
        asked = []
        for question in meeting["specific_query_list"]:
            runs = [
                (starts[int(a)], starts[int(b) + 1] - 2) for a, b in question["relevant_text_span"]
            ]
            asked.append((question["query"].strip(), runs))
        yield from questions_of(str(number), "".join(turns)[:-2], asked)


def qmsum_summaries(data: bytes) -> Iterator[LabelledText]:
    """The answers to the general queries sum up the meeting."""
    for number, meeting in enumerate(map(json.loads, data.splitlines())):
        references = [_tidy(query["answer"]) for query in meeting["general_query_list"]]
        spoken = [turn for turn in _turns(meeting) if not turn.endswith(": \n\n")]
        yield LabelledText(str(number), "".join(spoken)[:-2], references)


def _turns(meeting: dict[str, Any]) -> list[str]:
    """A paragraph each, without the transcribers' marks, such as {vocalsound}."""
    turns = meeting["meeting_transcripts"]
    said = [(turn["speaker"], _tidy(re.sub(r"\{\w+\}", " ", turn["content"]))) for turn in turns]
    return [f"{speaker}: {words}\n\n" for speaker, words in said]


def _responses(question: dict[str, Any]) -> list[str]:
    return [_tidy(response["response_text"]) for response in question["responses"]]


def _tidy(text: str) -> str:
    """Paragraphs unwrapped, with a blank line between them."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    return "\n\n".join(filter(None, paragraphs))


READERS: dict[str, Callable[[bytes], Iterator[LabelledText]]] = {
    reader.__name__: reader
    for reader in (
        inspec,
        news_writers,
        scitldr,
        squality_plots,
        squality_questions,
        xquad,
        qmsum_questions,
        qmsum_summaries,
    )
}
