"""What stems and stop words miss in English questions."""

import re
from pathlib import Path

# A line has a stem, then each related stem and its strength. See questions.md beside it.
RELATED_WORDS = Path(__file__).parents[2] / "models" / "questions-words.tsv"

# These say what kind of answer is wanted more often than they are found in the answer.
QUESTION_WORDS = """
    happen feel think thought want need decide decision agree disagree believe realize opinion
    summarize summarise summary discuss discussion talk tell mention describe explain present
    conclude conclusion recommend suggest propose list show please group team
    name kind type sort example reason purpose mean define definition work use
    relationship significance importance important role character characteristics story setting
    overview overall plot theme novel book passage know
"""

# The forms of a word that a stemmer does not bring together. A question asks "What did she see?"
# where the text says "she saw".
IRREGULAR_FORMS = """
    arise arose arisen, awake awoke awoken, bear bore borne, beat beaten, become became,
    begin began begun, bend bent, bind bound, bite bitten, bleed bled, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burn burnt, buy bought,
    catch caught, choose chose chosen, cling clung, come came, creep crept, deal dealt,
    die dead death, dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven,
    dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found,
    flee fled, fling flung, fly flew flown, forbid forbade forbidden, forget forgot forgotten,
    forgive forgave forgiven, freeze froze frozen, give gave given, grow grew grown, hang hung,
    hear heard, hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid,
    lead led, leap leapt, learn learnt, leave left, lend lent, light lit, lose lost, make made,
    mean meant, meet met, overcome overcame, pay paid, ride rode ridden, ring rang rung,
    rise rose risen, run ran, see saw seen, seek sought, sell sold, send sent, shake shook shaken,
    shine shone, shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk,
    sit sat, slay slew slain, sleep slept, slide slid, speak spoke spoken, spend spent, spin spun,
    spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung,
    strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken,
    teach taught, tear tore torn, tell told, think thought, throw threw thrown,
    understand understood, undertake undertook undertaken, wake woke woken, wear wore worn,
    weave wove woven, weep wept, win won, withdraw withdrew withdrawn, write wrote written,
    child children, foot feet, goose geese, knife knives, man men, mouse mice, person people,
    thief thieves, tooth teeth, wife wives, wolf wolves, woman women
"""

# The words for a change in a quantity. A question may name the change, or one of its directions.
UP = "increase rise rose risen grow grew grown growth"
DOWN = "decrease fall fell fallen drop decline"
DIRECTIONS = {"change trend": f"{UP} {DOWN}", UP: UP, DOWN: DOWN}
# A reader asks about "the authors" or "the company", who call themselves "we".
WRITERS = {"author writer researcher company firm organization organisation": "we our"}
NUMBER_WORDS = """
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion dozen twice
"""
# After these a figure is a name, not an amount.
LABELS = "section chapter figure fig table note item page rule article version"
# "How old is she?" is answered by a number, seldom by the word "old".
MEASURES = "long old big large small far often high fast tall wide deep heavy".split()  # noqa: SIM905
MONTHS = "January February March April June July August September October November December"
# These ask for an account of a subject as a whole, which no one passage gives.
ASKS_FOR_OVERVIEW = re.compile(
    r"""(?i:\b(?: describe | overview | overall | throughout | (?:tell\ me|know)\ about
    | relationship | significan(?:ce|t) | importan(?:ce|t) | role | theme | plot | setting
    | character\w* | th(?:e|is)\ (?:story|novel|book|passage) )\b)
    | ^(?i:who|what)\ (?:is|are|was)\ (?:the\ )?(?:[A-Z][\w.'’-]*\ ?){1,4}(?:\?|,|and\b|$)""",
    re.VERBOSE,
)
