"""trk's rivals as systems. Each tool is imported only when it is run."""

import trk
from trk_peers import crfsuite, keywords, mbt, retrieval, spacy, summaries, taggers, udpipe


@trk.hookimpl
def trk_systems() -> dict[str, trk.System | list[trk.System]]:
    return {
        "tnt": trk.System("tag", taggers.tnt, taggers.fit_tnt),
        "brill": trk.System("tag", taggers.brill, taggers.fit_brill),
        "perceptron": trk.System("tag", taggers.perceptron, taggers.fit_perceptron),
        "rustling": trk.System("tag", taggers.rustling, taggers.fit_rustling),
        "crfsuite": trk.System("tag", crfsuite.crf, crfsuite.fit_crf),
        "maxent": trk.System("tag", crfsuite.maxent, crfsuite.fit_maxent),
        "mbt": trk.System("tag", mbt.mbt, mbt.fit_mbt),
        "udpipe": trk.System("tag", udpipe.tag, udpipe.fit, annotate=udpipe.annotate),
        "spacy": trk.System("tag", spacy.tag, annotate=spacy.annotate),
        "summa": [
            trk.System("summarize", summaries.summa, command=summaries.summa_command),
            trk.System("keywords", keywords.summa),
        ],
        "sumy": trk.System("summarize", summaries.sumy),
        "bm25s": trk.System("summarize", retrieval.bm25s),
        "yake": trk.System("keywords", keywords.yake),
        "rapid-textrank": trk.System("keywords", keywords.rapid_textrank),
    }
