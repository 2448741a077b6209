import pytest

import trk


def srt(*cues, seconds=3):
    return "".join(
        f"{n + 1}\n00:{n * seconds // 60:02}:{n * seconds % 60:02},000 --> "
        f"00:{(n * seconds + 3) // 60:02}:{(n * seconds + 3) % 60:02},000\n{cue}\n\n"
        for n, cue in enumerate(cues)
    )


TALK = srt("<i>The gates close</i>\nat", "{\\an8}night. Eels &amp; crabs", "wait until", "1999")


@pytest.mark.parametrize(
    "saved",
    [
        TALK,
        TALK.replace("\n", "\r\n").encode("utf-16"),
        TALK.replace("\n\n", "\n"),
        TALK.replace("\n\n", "\n \n"),
        TALK.replace(",000", ".000").rstrip(),
    ],
    ids=["plain", "windows", "no empty lines", "spaces in them", "dots"],
)
@pytest.mark.parametrize("name", ["talk.srt", "talk.txt", "talk"])
def test_cues_are_joined_into_sentences_that_know_their_time(read_file, saved, name):
    [talk] = read_file(name, saved)
    assert talk.text == "The gates close at night. Eels & crabs wait until 1999"
    assert [talk.where(talk.text.index(word)) for word in ("The", "Eels")] == [
        {"time": 0},
        {"time": 3},
    ]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("whisper.txt", "[00:0{0}.000 --> 00:0{1}.000]  {2}\n"),
        ("video.sbv", "0:00:0{0}.000,0:00:0{1}.000\n{2}\n\n"),
        ("copied.txt", "0:0{0}\r\n{2}\r\n"),
    ],
)
def test_other_timed_transcripts(read_file, name, layout):
    cues = enumerate(["The gates", "close. Eels", "wait."])
    [talk] = read_file(name, "".join(layout.format(3 * n, 3 * n + 3, cue) for n, cue in cues))
    assert (talk.text, talk.where(17)) == ("The gates close. Eels wait.", {"time": 3})


def test_webvtt_has_notes_styles_names_and_voices(read_file):
    [talk] = read_file(
        "talk.vtt",
        "WEBVTT - A talk\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.500 --> 00:03.000 line:0\n"
        "<v.loud Ann Lee>Shut the gates.</v>\n\nNOTE check this\n\nanswer\n"
        "1:00:03.000 --> 1:00:04.000\n<v Bo>[door slams] They are\n<c.blue>shut</c>.\n",
    )
    assert talk.text == "Shut the gates.\n\nThey are shut."
    assert talk.where(0) == {"time": 1.5, "speaker": "Ann Lee"}
    assert talk.where(20) == {"time": 3603, "speaker": "Bo"}


def test_rolling_captions_say_each_word_once(read_file):
    timed = "the<00:00:00.400><c> gates</c><00:00:00.900><c> close</c>"
    cues = [f" \n{timed}", "the gates close\n ", "the gates close\nat night", "at night\n "]
    cues += ["at night\nand open", "and open at dawn", "open at dawn for boats"]
    [talk] = read_file("auto.vtt", "WEBVTT\n\n" + srt(*cues).replace(",", "."))
    assert talk.text == "the gates close at night and open at dawn for boats"


def test_what_is_really_said_twice_stays(read_file):
    assert read_file("a.srt", srt("I said that", "that was all."))[0].text.count("that") == 2
    assert read_file("b.srt", srt("Run.", "Run.", seconds=9))[0].text == "Run.\n\nRun."


def test_labels_and_sounds_are_not_speech(read_file):
    cues = ["ANN: Who is there?\n- (whispers) Me.", "♪ ♪", ">> BO: One rule: wait."]
    [talk] = read_file("film.srt", srt(*cues))
    assert talk.text == "Who is there?\n\nMe.\n\nOne rule: wait."
    assert [talk.where(at).get("speaker") for at in (0, 15, 20)] == ["ANN", None, "BO"]
    [call] = read_file("call.vtt", srt("Ann Lee: We close", "Ann Lee: at six.", "Bo: Good."))
    assert call.text == "We close at six.\n\nGood."


def test_unspaced_scripts_are_joined_without_spaces(read_file):
    assert read_file("a.srt", srt("工事は春に", "始まります。"))[0].text == "工事は春に始まります。"


def test_a_file_with_no_times_is_refused(read_file):
    with pytest.raises(trk.TrkError, match=r"a\.srt: no line of times"):
        read_file("a.srt", "Just prose.")
