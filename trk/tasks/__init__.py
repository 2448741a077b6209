"""One object for each task: how it is trained, run on labelled items, and scored."""

from trk.tasks.annotate import RawTagging
from trk.tasks.base import Task
from trk.tasks.keywords import Keyphrases
from trk.tasks.questions import Questions
from trk.tasks.summarize import Summaries
from trk.tasks.tag import Tagging

TASK_BY_NAME: dict[str, Task] = {
    "summarize": Summaries(),
    "questions": Questions(),
    "tag": Tagging(),
    "keywords": Keyphrases(),
}
# What --raw puts in the place of a task.
FROM_RAW_TEXT: dict[str, Task] = {"tag": RawTagging()}
