import mailbox
from email.message import EmailMessage

import pytest
from documents import records_of

import trk

SAID = "The café by the gates shuts in March."


def message(body=SAID, subject="Café", **content):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë <zoe@example.org>", subject
    mail.set_content(body, **content)
    return mail


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_the_body_is_decoded_and_attachments_are_left(read_file, cte, charset):
    mail = message(cte=cte, charset=charset)
    mail.add_alternative("<p>Another version.</p>", subtype="html")
    mail.add_attachment("An attached note.")
    [document] = read_file("saved", mail.as_bytes().replace(b"\n", b"\r\n"))
    assert document.text == SAID
    assert (document.fields["from"], document.fields["subject"]) == (mail["From"], "Café")


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 3 May 2021 at 10:02, Bo <\nbo@example.org> wrote:\n\n> When?\n>\n> > Soon.",
        "Am 03.05.2021 um 10:02 schrieb Bo:\n> Wann?",
        "-----Original Message-----\nFrom: Bo\nSent: Monday\nTo: Zoë\n\nWhen does it shut?",
        "Von: Bo\nGesendet: Montag\nAn: Zoë\nBetreff: Café\n\nWann?",
        "-- \nZoë runs the café. Call her.",
        "Best regards,\n\nZoë Lee\nManager, Gates Ltd.\n+44 20 7946 0000\n\n> When?",
        "Sent from my phone",
        "--\nZoë Lee",
        "Zoë Lee\nManager | Gates Ltd\nTel: +44 20 7946 0000",
        "On 3 May 2021 at 10:02, Bo wrote:\n\nWhen does it shut?",
        "This message is confidential, and intended for its recipient alone.",
    ],
)
def test_quotations_and_signatures_are_left_out(read_file, rest):
    assert read_file("a.eml", message(f"{SAID}\n\n{rest}").as_bytes())[0].text == SAID


@pytest.mark.parametrize(
    "body",
    [
        "Hi Bo,\n\nThanks!\n\nThe gates were shut on time.",
        "Your trip:\nFrom: Leeds\nTo: York\nDate: Monday\n\nBring a coat.",
        "Agenda\n--\nFirst we discuss the roof.",
        "Words to learn:\n\nthanks\nmilk\neggs",
        "On 3 May 2021, the judge wrote:\n\nThe gates must go.",
        "Bring these:\n\nrope\nboots",
    ],
)
def test_what_only_looks_like_them_stays(read_file, body):
    assert read_file("a.eml", message(body).as_bytes())[0].text == body


def test_lines_may_be_padded(read_file):
    padded = message(f"{SAID} " * 3, cte="quoted-printable").as_bytes().replace(b"\n", b" \n")
    assert read_file("a.eml", padded.replace(b"\n \n", b"\n\n"))[0].text == " ".join([SAID] * 3)


def test_a_postscript_stays(read_file):
    [mail] = read_file("a.eml", message("Yes.\n\nBest,\nZoë\n\nP.S. bring keys").as_bytes())
    assert mail.text == "Yes.\n\nP.S. bring keys"


@pytest.mark.parametrize(
    ("note", "subject", "text"),
    [("See this.", "Fw: a", f"See this.\n\n{SAID}"), ("", "a", SAID), ("Mine.", "a", "Mine.")],
)
def test_an_attached_message_is_read_where_it_is_the_point(read_file, note, subject, text):
    mail = message(note, subject)
    mail.add_attachment(message())
    assert read_file("a.eml", mail.as_bytes())[0].text == text


def test_answers_between_quotations_stay(read_file):
    body = "Bo wrote:\n> When?\nIn March.\n\n> Why?\n\nFor repairs."
    assert read_file("a.eml", message(body).as_bytes())[0].text == "In March.\n\nFor repairs."


@pytest.mark.parametrize(
    "passed_on",
    [
        f"---------- Forwarded message ---------\nFrom: Bo\nDate: Monday\nSubject: Café\n\n{SAID}",
        f"Begin forwarded message:\n\n> From: Bo\n> Subject: Café\n> Date: Monday\n>\n> {SAID}",
    ],
)
def test_a_forwarded_message_is_kept(read_file, passed_on):
    mail = message(f"See this.\n\n{passed_on}", subject="Fwd: Café")
    assert read_file("a.eml", mail.as_bytes())[0].text == f"See this.\n\n{SAID}"


def test_a_message_in_html_alone(read_file):
    page = """<html><head><style>p {color: red}</style></head><body><div>The <b>caf&eacute;</b> by
    the gates shuts in March.</div><div class="gmail_signature">Zoë</div><div class="gmail_quote">
    <div>On 3 May 2021, Bo wrote:<br></div><blockquote>When?</blockquote></div></body></html>"""
    assert read_file("a.eml", message(page, subtype="html").as_bytes())[0].text == SAID


def test_unclosed_tags_lose_no_word(read_file):
    page = message("<div><b>Word.\n" * 3000, subtype="html")
    assert read_file("a.eml", page.as_bytes())[0].text.count("Word.") == 3000


def test_each_message_of_a_mailbox_is_a_document_and_a_bad_one_stops_nothing(run, tmp_path):
    box = mailbox.mbox(tmp_path / "box.mbox")
    for body in (SAID, "-----BEGIN PGP MESSAGE-----\n\nabc", "Look.\n\nFrom here it is far."):
        box.add(message(body))
    box.close()
    done = run("read", "--to=jsonl", "box.mbox", cwd=tmp_path)
    assert [(record["id"], record["text"]) for record in records_of(done)] == [
        ("box.mbox:1", SAID),
        ("box.mbox:3", "Look.\n\nFrom here it is far."),
    ]
    assert (done.returncode, done.stderr.split(";")[0]) == (1, "trk: box.mbox:2: encrypted")


def test_a_letter_typed_under_headers_is_text_and_prose_is_not_mail(read_file):
    letter = "From: Zoë\nSubject: Gates\n\nThey shut."
    assert read_file("letter", letter)[0].text == letter
    with pytest.raises(trk.TrkError, match="not mail"):
        read_file("a.eml", SAID)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Bo,\n\nThank you.\n\nBring:\n- two keys", "Bo,\n\nThank you.\n\nBring:\n- two keys"),
        ("Bo,\n\nThanks!\nSee you on Friday", "Bo,\n\nThanks!\nSee you on Friday"),
        ("Read it<https://example.org/a> [cid:a.png@01D6] today.", "Read it today."),
        ("Read <https://example.org/a> today.", "Read <https://example.org/a> today."),
        ("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nIt is out.", "It is out."),
    ],
)
def test_all_and_only_the_authors_words(read_file, body, expected):
    assert read_file("a.eml", message(body).as_bytes())[0].text == expected


def test_a_plain_version_that_only_points_to_the_html_gives_way(read_file):
    mail = message("View this in your browser: https://example.org/letter")
    mail.add_alternative(f"<p>{SAID}</p>" * 3, subtype="html")
    assert read_file("a.eml", mail.as_bytes())[0].text == "\n\n".join([SAID] * 3)
