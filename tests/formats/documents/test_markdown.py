import re
import textwrap

import pytest
from documents import PARAGRAPHS, paragraphs, read, records_of
from hypothesis import example, given, settings
from hypothesis import strategies as st

SENTENCES = re.findall(r"\S.*?\.", " ".join(PARAGRAPHS))


def test_only_prose_is_kept():
    source = (
        "Gates\n=====\n\n![badge](b.svg)\n\n- [x] North *gate*\n  - Its `hinge`\n1. South<br>gate"
        "\n\n> [!NOTE]\n> Tides[^1] rise &amp;\n> ~~fall~~ \\*twice\\*.\n\n    code()\n\n"
        "<!-- A comment. -->\n\n$$\nx = 1\n$$\n\n## Pumps ##\n\n[gate]: gate.html\n"
    )
    assert paragraphs(source, "markdown") == [
        "# Gates",
        "• North gate",
        "• Its hinge",
        "• South gate",
        "Tides rise & *twice*.",
        "# Pumps",
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: Tides\n...\nThe tide is in.\n\n---\n\nIt ebbs.", "The tide is in.|It ebbs."),
        ("---\nTitle: Tides\nTags:\n- sea\n---\nIt ebbs.", "It ebbs."),
        ("---\nabout: The tide is in.\n---\nIt ebbs.", "It ebbs."),
        ("+++\r\ntitle = 'Tides'\r\n[extra]\r\n+++\r\nIt ebbs.", "It ebbs."),
        ("---\nNote: The pier is shut.\n---\nIt ebbs.", "Note: The pier is shut.|It ebbs."),
        ("---\nNote: no\nboats.\n\nNone.\n\n---\nIt ebbs.", "Note: no boats.|None.|It ebbs."),
        ("    # Tides\n\n    The *tide* is in.\n\n        x = 1\n", "# Tides|The tide is in."),
        ("Eels swim[^a].\n\n[^a]: https://example.com/eels", "Eels swim."),
        ("Eels swim[^a].\n\n[^a]: They also cross land.", "Eels swim.|They also cross land."),
        ("It is ~~ten~~ <del>six</del> 10<sup>6</sup> m.", "It is 10⁶ m."),
        ("Name the file<s> now.", "Name the file now."),
        ("#\u00a0Tides\n\n-\u00a0It ebbs.", "# Tides|• It ebbs."),
        ("It is $5 or $6.", "It is $5 or $6."),
        ("<div><h2>Tides</h2>\nThe tide is <b>in</b>.</div>", "# Tides|The tide is in."),
        ("| gate | use |\n|-|-|\n| 1 | It lets eels pass. |", "It lets eels pass."),
        ("!!! note\n    It ebbs.\n\n:::tip\nIt flows.\n:::", "It ebbs.|It flows."),
    ],
)
def test_no_prose_is_lost(source, expected):
    assert "|".join(paragraphs(source, "markdown")) == expected


def test_deep_lists_are_read():
    def nested(depth):
        return "".join(f"{'  ' * level}- Level {level}.\n" for level in range(depth)) + "\nEnd."

    assert paragraphs(nested(300), "markdown")[-2:] == ["• Level 299.", "End."]


def test_a_long_paragraph():
    source = "The **gates** [shut](gates.html) at noon. " * 600
    record = read(source, "markdown")
    assert record.text.text == ("The gates shut at noon. " * 600).strip()
    assert record.locate(len(record.text.text) - 5, len(record.text.text))[0] == len(source) - 6


def indented(text, first, rest):
    return first + textwrap.indent(text, rest, lambda _: True)[len(rest) :]


INLINES = ["{}", "*{}*", "**{}**", "`{}`", "[{}](a.html)", "<kbd>{}</kbd>", "{}[^1]", "{} ~~not~~"]
BLOCKS = [
    lambda text: indented(text, "- ", "  "),
    lambda text: indented(text, "1. ", "   "),
    lambda text: indented(text, "> ", "> "),
    lambda text: f"***\n\n{text}\n\n---",
    lambda text: f"```\nx = 1\n```\n\n{text}",
    lambda text: f"<details>\n\n{text}\n\n</details>",
]


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_known_sentences_in_random_structure_lose_no_word(random):
    def wrapped(sentences):
        if len(sentences) > 1:
            cut = random.randrange(1, len(sentences))
            text = f"{wrapped(sentences[:cut])}\n\n{wrapped(sentences[cut:])}"
        else:
            words = [random.choice(INLINES).format(word) for word in sentences[0].split()]
            text = "".join(word + random.choice("   \n") for word in words).strip()
        return random.choice(BLOCKS)(text) if random.random() < 0.6 else text

    sentences = random.sample(SENTENCES, random.randint(1, 10))
    found = read(wrapped(sentences), "markdown").text.text
    assert found.replace("•", "").split() == " ".join(sentences).split()


def test_offsets_point_into_the_source(run):
    source = "> Zoë *left* for [the pier](a.b/c.d). Tides\r\n> rise &amp; fall&#33;\r\n\r\n"
    source += "- Go `now`\r\n"
    done = run("summarize", "--from", "markdown", "--to", "jsonl", "-r1", "-sbm25", stdin=source)
    assert [
        (s["text"], source[s["start"] : s["end"]]) for s in records_of(done)[0]["sentences"]
    ] == [
        ("Zoë left for the pier.", "Zoë *left* for [the pier](a.b/c.d)."),
        ("Tides rise & fall!", "Tides\r\n> rise &amp; fall&#33;"),
        ("Go now", "Go `now"),
    ]


MARKUP = [*"*_`[])<>\\#|=", "**", "](", "![", "- ", "1. "]


@given(st.lists(st.sampled_from([*MARKUP, *"\n\r\t  ", "\n\n", "x", "yz", "é"]), max_size=40))
@example(["`", "\n", "x", "`"])
def test_each_letter_of_markdown_prose_is_located_in_the_source(parts):
    source = "".join(parts)
    record = read(source, "markdown")
    places = [record.locate(i, i + 1) for i, c in enumerate(record.text.text) if c.isalpha()]
    assert [source[start:end] for start, end in places] == [*filter(str.isalpha, record.text.text)]
    assert places == sorted(set(places))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("## Next steps {#next}", "# Next steps"),
        ("See [[Tides|the table]] and [[Gates]].![[map.png]]", "See the table and Gates."),
        ("It is ==very== [cold]{.smallcaps} if a == b == c.", "It is very cold if a == b == c."),
        ("It holds 10^6^ tons of CO~2~, not 2^n+3^m.", "It holds 10⁶ tons of CO2, not 2^n+3^m."),
        ("{{< note >}}Eels swim.{{< /note >}}", "Eels swim."),
        ("Eels swim^[in May] upstream.", "Eels swim (in May) upstream."),
        ("Give <name> a List<Tide>, <kbd>now</kbd>.", "Give <name> a List<Tide>, now."),
        ("Keep `{#this}` and [[1, 2]].", "Keep {#this} and [[1, 2]]."),
        ("|a|b|\n|-|-|\n|Crane|Needs a new cable before May|", "Needs a new cable before May"),
    ],
)
def test_the_markup_of_other_dialects(source, expected):
    assert paragraphs(source, "markdown") == [expected]


@pytest.mark.parametrize("layout", ["**{}:** {}\n", "{}: {}\n", "**{}**: {}  \n"])
def test_turns_on_adjacent_lines_keep_their_speakers(layout):
    turns = [("Ann", "We need\na roof"), ("Bo", "It is dear"), ("Ann", "It leaks")]
    text = read("".join(layout.format(*turn) for turn in turns), "markdown").text
    assert [name for _, name in text.spoken().speakers] == ["Ann", "Bo", "Ann"]
    assert "We need a roof" in text.text
