"""The three kinds of method that a plugin can offer.

The keyword-only arguments of a method's functions are its parameters, set as NAME:key=value.
The first line of its docstring describes it in `trk plugins`.
"""

from collections.abc import Callable
from os import PathLike
from typing import Any, Literal, NamedTuple

TaskName = Literal["summarize", "tag", "keywords"]
TASKS: tuple[TaskName, ...] = ("summarize", "tag", "keywords")
Function = Callable[..., Any]


class Similarity(NamedTuple):
    """`edges(batch)` yields the edges of each document in turn.

    Plugins make one with `trk.pairwise`, `trk.matrix`, `trk.vectors` or `trk.factors`. A
    similarity whose cost is quadratic gives the most sentences that it takes as `limit`.
    """

    edges: Function
    limit: int | None = None

    @property
    def task(self) -> TaskName:
        return "summarize"

    @property
    def functions(self) -> list[Function]:
        return [self.edges]


class Weighting(NamedTuple):
    """`weigh(*inputs)` returns the weights of a graph; the inputs depend on the task.

    A trainable one has `fit(examples)`, which returns a dict of arrays for the model file, and
    receives `seed` and `progress` if it names them. Its `weigh` gets those arrays as one more
    argument, or else what `prepare(arrays)` made of them, once, when the model was loaded.

    `bundled` is the model file to use when none is given, or one for each tagset. `diversity`,
    from 0 to 1, is how hard a summary avoids repeats unless the user says. With `standalone`, a
    sentence comes with the one that it leans on, or gives way; with `coverage`, the choices are
    spread over a long text. Without `needs_edges`, no similarity is computed, and `edges` is None.
    """

    task: TaskName
    weigh: Function
    fit: Function | None = None
    prepare: Function | None = None
    bundled: PathLike[str] | str | dict[str, PathLike[str]] | None = None
    diversity: float = 0
    standalone: bool = False
    coverage: bool = False
    needs_edges: bool = True

    @property
    def functions(self) -> list[Function]:
        return [f for f in (self.weigh, self.fit, self.prepare) if f]


class System(NamedTuple):
    """An outside tool. `run(inputs)` returns one prediction an input:

    tag        a list of words  ->  a list of tags
    summarize  a text           ->  a string, a sentence a line, in document order
    keywords   a text           ->  a list of phrases, best first

    A trainable one has `fit(examples)`, whose result `run` gets as one more argument. Both receive
    `language` (a code), `seed`, `words` and `ratio` (one is None) and `top` if they name them.
    `command(path)` gives the command line that summarizes a file, to time a whole process.
    A tagger's `annotate(text)` gives the CoNLL-U of a raw text; then `fit` gets `raw=True`.
    """

    task: TaskName
    run: Function
    fit: Function | None = None
    command: Function | None = None
    annotate: Function | None = None

    @property
    def functions(self) -> list[Function]:
        return [f for f in (self.run, self.fit, self.annotate) if f]


Method = Similarity | Weighting | System
