"""Fine-tunes the first layers of RoBERTa on a treebank, to label text for the bundled model.

python teacher.py TRAIN.conllu DEV.conllu TEACHER.pt
"""

from __future__ import annotations

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from os.path import commonprefix
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from treebank import Paragraph, Sentence, Word, read_conllu

ENCODER, LAYERS = "FacebookAI/roberta-base", 6
EPOCHS, RATE, HEAD_RATE, WARMUP = 3, 1.2e-4, 1e-3, 0.06
TRAIN_SUBWORDS, LABEL_SUBWORDS = 640, 2048
# Sentences are read a few at a time, so that the teacher also learns where they begin.
PASSAGE_WORDS = 60
# A longer word, such as a URL, keeps its beginning and its end.
WORD_SUBWORDS = 6
TAGS = ("upos", "xpos", "feats")
CASINGS = {"lower": str.lower, "keep": str, "capital": str.capitalize, "upper": str.upper}
HEADS = (*TAGS, "edit", "casing", "start")
LOSS_WEIGHTS = (1.0, 1.0, 0.5, 0.3, 0.3, 1.0)
UNKNOWN = -100

Passage = list[Sentence]


def passages(paragraph: Paragraph, words: int = PASSAGE_WORDS) -> Iterator[Passage]:
    passage: Passage = []
    for sentence in paragraph:
        if passage and sum(map(len, passage)) + len(sentence) > words:
            yield passage
            passage = []
        passage.append(sentence)
    yield passage


def lemma_edit(word: Word) -> tuple[str, str]:
    """The ending to remove from the form, and the one to add."""
    form, lemma = word.form.lower(), word.lemma.lower()
    stem = len(commonprefix([form, lemma]))  # noqa: RUF071 - these are not paths
    return form[stem:], lemma[stem:]


def edited(form: str, edit: tuple[str, str], casing: str) -> str:
    return CASINGS[casing](form[: len(form) - len(edit[0])] + edit[1])


def targets(word: Word, is_first: bool) -> tuple[object, ...]:
    edit = lemma_edit(word)
    casing = next((c for c in CASINGS if edited(word.form, edit, c) == word.lemma), None)
    return word.upos, word.xpos, word.feats, edit, casing, is_first


class Teacher(nn.Module):
    def __init__(self, treebank: list[Paragraph]) -> None:
        super().__init__()
        words = [word for paragraph in treebank for sentence in paragraph for word in sentence]
        edits = Counter(map(lemma_edit, words))
        values = [sorted({getattr(word, tag) for word in words}) for tag in TAGS]
        values += [[e for e, count in edits.items() if count > 2], list(CASINGS), [False, True]]
        self.values = values
        self.numbers = [{value: number for number, value in enumerate(v)} for v in values]
        # Only the combinations of tags that the treebank has are ever given.
        self.triples = sorted({(word.upos, word.xpos, word.feats) for word in words})
        self.lemmas: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        for word in words:
            if "Typo" not in word.feats:
                self.lemmas[word.form, word.upos, word.xpos][word.lemma] += 1
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.subwords = cache(self._subwords)
        # Dropout is slow on a CPU, and so few epochs need none.
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.head = nn.Linear(2 * self.encoder.config.hidden_size, sum(map(len, values)))

    def _subwords(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text, add_special_tokens=False)
        return ids if len(ids) <= WORD_SUBWORDS else ids[: WORD_SUBWORDS - 2] + ids[-2:]

    def encode(self, passage: Passage) -> tuple[list[int], list[tuple[int, int]]]:
        """The subwords, and where each word's first and last one are."""
        ids, ends, space = [self.tokenizer.bos_token_id], [], True
        for word in chain.from_iterable(passage):
            own = self.subwords(" " * space + word.form)
            ends.append((len(ids), len(ids) + len(own) - 1))
            ids += own
            space = word.space_after
        return [*ids, self.tokenizer.eos_token_id], ends

    def batches(self, some: Sequence[Passage], subwords: int) -> list[list[int]]:
        """The numbers of the passages, grouped by length so that little is padded."""
        sizes = [len(self.encode(passage)[0]) for passage in some]
        batches: list[list[int]] = [[]]
        for number in sorted(range(len(some)), key=sizes.__getitem__):
            if batches[-1] and (len(batches[-1]) + 1) * sizes[number] > subwords:
                batches.append([])
            batches[-1].append(number)
        return batches

    def forward(self, batch: Sequence[Passage]) -> Sequence[Tensor]:
        """Each head's logits, with a row for each word."""
        rows, ends = zip(*map(self.encode, batch), strict=True)
        width, pad = max(map(len, rows)), self.tokenizer.pad_token_id
        ids = torch.tensor([row + [pad] * (width - len(row)) for row in rows])
        places = torch.cat([torch.tensor(own) + row * width for row, own in enumerate(ends)])
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(ids, attention_mask=ids != pad).last_hidden_state
            logits = self.head(states.flatten(0, 1)[places].flatten(1))
        return logits.float().split(list(map(len, self.values)), dim=1)

    def loss(self, batch: Sequence[Passage]) -> Tensor:
        sentences = chain.from_iterable(batch)
        wanted = [targets(w, place == 0) for s in sentences for place, w in enumerate(s)]
        total = torch.zeros(())
        for head, logits in enumerate(self(batch)):
            numbers = torch.tensor([self.numbers[head].get(row[head], UNKNOWN) for row in wanted])
            loss = nn.functional.cross_entropy(logits, numbers, reduction="sum")
            total = total + LOSS_WEIGHTS[head] * loss
        return total / TRAIN_SUBWORDS

    @torch.inference_mode()
    def label(self, some: Sequence[Passage]) -> list[Passage]:
        """The same words with the teacher's labels, in the sentences that it finds."""
        columns = [
            torch.tensor([self.numbers[head][triple[head]] for triple in self.triples])
            for head in range(len(TAGS))
        ]
        labelled: list[Passage] = [[] for _ in some]
        for batch in self.batches(some, LABEL_SUBWORDS):
            *tags, edits, casings, starts = self([some[number] for number in batch])
            triples = sum(logits[:, own] for logits, own in zip(tags, columns, strict=True))
            best = [scores.argmax(1).tolist() for scores in (triples, casings, starts)]
            answers = zip(*best, edits.topk(3).indices.tolist(), strict=True)
            for number in batch:
                passage = labelled[number]
                for word in chain.from_iterable(some[number]):
                    triple, casing, is_first, likely_edits = next(answers)
                    if not passage or (is_first and passage[-1][-1].space_after):
                        passage.append([])
                    word = word._replace(**dict(zip(TAGS, self.triples[triple], strict=True)))
                    passage[-1].append(word._replace(lemma=self.lemma(word, likely_edits, casing)))
        return labelled

    def lemma(self, word: Word, likely_edits: list[int], casing: int) -> str:
        """The treebank's lemma for this form and these tags, or else the best edit that fits."""
        if seen := self.lemmas.get((word.form, word.upos, word.xpos)):
            return seen.most_common(1)[0][0]
        edits, casings = self.values[HEADS.index("edit")], self.values[HEADS.index("casing")]
        fitting = (edits[n] for n in likely_edits if word.form.lower().endswith(edits[n][0]))
        return edited(word.form, next(fitting, ("", "")), casings[casing]) or word.form


def fine_tune(teacher: Teacher, treebank: list[Paragraph]) -> None:
    steps = []
    for _ in range(EPOCHS):
        sizes = [random.randint(PASSAGE_WORDS // 3, PASSAGE_WORDS + 20) for _ in treebank]
        some = list(chain.from_iterable(map(passages, treebank, sizes)))
        random.shuffle(some)
        batches = teacher.batches(some, TRAIN_SUBWORDS)
        random.shuffle(batches)
        steps += [[some[number] for number in batch] for batch in batches]
    groups = [
        {"params": [p for p in teacher.encoder.parameters() if p.requires_grad], "lr": RATE},
        {"params": teacher.head.parameters(), "lr": HEAD_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARMUP * len(steps)), 1 - step / len(steps))
    )
    for step, batch in enumerate(steps):
        loss = teacher.loss(batch)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 25 == 0:
            print(f"step {step} of {len(steps)}: loss {loss.item():.3f}", flush=True)


def report(teacher: Teacher, treebank: list[Paragraph]) -> None:
    some = list(chain.from_iterable(map(passages, treebank)))
    gold, found = ([w for p in side for s in p for w in s] for side in (some, teacher.label(some)))
    for column in (*TAGS, "lemma"):
        right = sum(
            getattr(a, column) == getattr(b, column) for a, b in zip(gold, found, strict=True)
        )
        print(f"{column}: {100 * right / len(gold):.2f}")


def main(train: Path, dev: Path, output: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    treebank = read_conllu(train)
    teacher = Teacher(treebank)
    fine_tune(teacher, treebank)
    torch.save(teacher.state_dict(), output)
    report(teacher, read_conllu(dev))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
