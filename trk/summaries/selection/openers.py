"""The wordings by which a sentence points back to the one before. The lists are model-written."""

import re
from enum import IntEnum
from functools import cache

from trk.text.languages import ENGLISH

# Pronouns, demonstratives and connectives. An underscore stands for a space.
OPENERS = {
    ENGLISH: """he she they it his her hers their theirs its him them this that these those such
        both neither either another others other_than_that each_of_the there_too nor however
        furthermore moreover therefore thus hence instead otherwise nevertheless nonetheless
        consequently accordingly conversely worse even_so even_then which in_other_words
        in_response, for_example for_instance as_a_result, as_a_consequence, as_such
        on_the_contrary since_then by_then the_former the_latter the_same the_other the_others
        the_rest""",
    "de": """er sie es ihr ihre sein seine dies diese dieser dieses diesen diesem deren dessen
        solche aber doch und oder denn auch außerdem zudem jedoch dennoch trotzdem deshalb
        deswegen daher darum also somit dann danach dabei dafür dadurch damit dazu daran darauf
        davon darin dort allerdings hingegen stattdessen ebenso zum_beispiel das_ist das_war
        das_sei das_heißt""",
    "es": """él ella ellos ellas su sus este esta estos estas esto ese esa esos esas eso ello
        dicho dicha pero y o sin_embargo además también tampoco así entonces luego después
        no_obstante por_eso por_ello por_tanto por_lo_tanto por_ejemplo en_cambio asimismo
        aun_así ambos""",
    "fr": """il elle ils elles son sa ses leur leurs ce cet cette ces cela ça ceci c celui celle
        ceux celles mais et ou or car donc ainsi alors puis ensuite enfin cependant pourtant
        toutefois néanmoins aussi de_plus en_outre en_effet en_revanche par_ailleurs par_exemple""",
    "it": """egli lui lei essi esse loro questo questa questi queste ciò quello quella tale tali
        ma e o però tuttavia inoltre anche quindi dunque perciò poi invece infatti così
        per_esempio""",
    "nl": """hij zij ze zijn haar hun dit deze dat die maar en of want dus ook echter toch
        bovendien daarom daarna daardoor daarbij daarnaast vervolgens bijvoorbeeld""",
    "pt": """ele ela eles elas seu sua seus suas este esta estes estas isto esse essa esses
        essas isso tal mas e ou porém contudo entretanto todavia também portanto assim então
        depois no_entanto além_disso por_isso por_exemplo ambos""",
    "ru": """он она оно они его её ее их это этот эта эти такой такая такие но и а или однако
        также тоже поэтому потом затем тогда зато впрочем кроме_того при_этом например""",
    "ja": """彼 これ それ この その こうした そうした しかし だが でも また
        そして さらに 一方 ただ つまり したがって だから 例えば なお""",
    "ko": """그는 그녀는 그들은 이는 이것은 그것은 이러한 이런 그러나 하지만
        그리고 또한 그래서 따라서 한편""",
    "zh": """他 她 它 这 這 那 其 此外 因此 所以 但 然而 而 不过 同时 另外
        于是 例如 对此 为此 随后""",
}
# English openers that only join a sentence on, so that it says the same without them.
_JOINING = re.compile(
    r"""(?:(?: (?P<conjunction>and|but|or|so|yet|then|also)
      | still|meanwhile|besides|plus|anyway|indeed|rather|again|here|unfortunately
      | (?:additional|alternative|similar|specifical|final|last|subsequent|second|third)ly|likewise
      | afterwards?|later|soon|next|thereafter|(?:first|second|third|fourth|further)(?=,)
      | in\ (?:addition(?=,)|contrast|fact|particular|turn|short|doing\ so)|by\ contrast
      | to\ do\ so|after\ all|at\ the\ same\ time|on\ the\ other\ hand
    )(?![\w-])\W*){1,3}""",
    re.VERBOSE | re.IGNORECASE,
)
_QUESTION_ENDS = ("?", '?"', "?”", "？", "？」", "？”")
_STEP = re.compile(r"\d\d?[.)]\s")
_UNSPACED = ("ja", "zh")
_FIRST_WORD, _FIRST_CHARACTER = re.compile(r"\W{,3}+([\w-]+)"), re.compile(r"\W{,3}+(\w)")
# "This paper", "this product" and "this week" point outside the text.
_OUTWARD = re.compile(
    r"""[Tt]his\s(?:paper|article|study|work|report|document|book|essay|thesis|talk|video|post|guide
    |handbook|manual|memo|draft|specification|RFC|proposal|policy|agreement|morning|afternoon
    |product|item|place|restaurant|hotel|shop|store|app|device
    |evening|week|weekend|month|year|spring|summer|autumn|fall|winter|season)\b""",
    re.VERBOSE,
)
_FURTHER_IN = re.compile(
    r"""
    # In this case; the result of that test; the plan, however.
      (?!I\b)(?:[\w'’,]++\s++){1,5}?
      (?: (?P<pointer>this\b|these\b|such\b(?!\sas)|however,|therefore\b|that,)
        | (?:of|at|in|by|for|on|with)\s(?:that|those)\s(?!who|wh|the\b|an?\b) )
    | [^,]{1,80}+,\sthis\s(?:is|was|means|makes|allows|gives|leads|shows)\b
    | We\s(?:then|next)\b
    | (?:At|In|By|For|On|With|From|After)\s(?:that|those)\s(?!who)
    # Nouns that only sum up what went before.
    | (?:The|One)\s(?:company|firm|group|man|woman|boy|girl|pair|couple|two|move|decision|incident
        |result|reason|idea|problem|answer|change|approach|technique|process|first|second|third)
      \s(?!of|to|that|for|wh|in\b|[A-Z])
    """,
    re.VERBOSE,
)
# A pronoun, with no name before it that it could stand for.
_UNNAMED = re.compile(
    r"""(?:The|An?|I[nf]?|On|A[st]|When|After|Before|While|For|With|By|Once|Now|\w+ly|\w+ing)\b
      [^A-Z"“]{0,120}?\ss?he\b
    | [^"”]*+["”],?\s(?:(?:said|cried|asked|replied)\s)?(?:s?he|they)\b
    """,
    re.VERBOSE,
)
# "To address this problem, we propose": the pointer is in a phrase before the main clause.
_MAIN_CLAUSE = re.compile(r"(?:\s[\w-]+){0,6},\s(?!(?:s?he|they|it|this|these)\b)")
_PRONOUN = re.compile(" (?:s?he|they)\\b")  # far quicker to rule out
# What only shows the way to a table or to another part of the text.
_SIGNPOST = re.compile(
    r"""(?:Table|Figure|Fig\.|Section|Chapter|Appendix|Exhibit|See)\s
    | The\s(?:following|next\ssection|remainder\sof|rest\sof\sth)
    | (?:The|This)\s(?:table|figure|chart|section|arrow)\s
    | The\s(?:\w+\s){1,2}(?:in|of)\s(?:Table|Figure|Fig\.)\s""",
    re.VERBOSE,
)


class Reference(IntEnum):
    """How much a sentence needs the one before it."""

    NONE = 0
    MILD = 1  # it reads better with it
    CONJUNCTION = 2  # the same, but the gap is plain to see
    STRONG = 3  # without it, it may be misread


def is_signpost(sentence: str) -> bool:
    return bool(_SIGNPOST.match(sentence))


def lacks_sequel(sentence: str) -> bool:
    """Whether it is a question, without its answer, or one numbered step, without the others."""
    return sentence.endswith(_QUESTION_ENDS) or bool(_STEP.match(sentence))


def back_reference(sentence: str, language: str) -> Reference:
    first = (_FIRST_CHARACTER if language in _UNSPACED else _FIRST_WORD).match(sentence)
    if not first:
        return Reference.NONE
    start = first.start(1)
    if sentence.startswith(_by_first_word(language).get(first[1], ()), start):
        return Reference.NONE if _OUTWARD.match(sentence, start) else Reference.STRONG
    if language != ENGLISH:
        return Reference.NONE
    if _PRONOUN.search(sentence) and _UNNAMED.match(sentence, start):
        return Reference.STRONG
    if joining := _JOINING.match(sentence, start):
        own = Reference.CONJUNCTION if joining["conjunction"] else Reference.MILD
        rest = sentence[joining.end() :]  # "But he" is judged as "He"
        if _JOINING.match(rest):  # one more still: hardly a sentence
            return Reference.STRONG
        return max(own, back_reference(rest[:1].upper() + rest[1:], language))
    found = _FURTHER_IN.match(sentence, start)
    if not found or _OUTWARD.match(sentence, max(found.start("pointer"), start)):
        return Reference.NONE
    is_aside = found["pointer"] and _MAIN_CLAUSE.match(sentence, found.end())
    return Reference.MILD if is_aside else Reference.STRONG


@cache
def _by_first_word(language: str) -> dict[str, tuple[str, ...]]:
    """Capitalised, so that "IT" is no pronoun; and all small, as some people write."""
    openers: dict[str, tuple[str, ...]] = {}
    for listed in OPENERS.get(language, "").split():
        for opener in (listed.replace("_", " "), listed.replace("_", " ").capitalize()):
            first = opener[0] if language in _UNSPACED else opener.split()[0].rstrip(",")
            openers[first] = (*openers.get(first, ()), opener)
    return openers
