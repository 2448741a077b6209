"""How a caption, a bibliography entry or a line of code or markup begins."""

import re

_NAME = r"[A-Z][^\s,.]+"
_LABEL = r"Fig(?:ure|ura|\.)|FIG(?:URE|\.)|Tab(?:le|la|leau|elle|ela|\.)|TABLE|Abb(?:ildung|\.)"
_YEAR = r"\(?(?:19|20)\d\d[a-z]?\)?"
_FULL_NAME = rf"(?:\ [A-Z]\.|\ {_NAME})"

APPARATUS = re.compile(
    rf"""
      (?:{_LABEL}|Listing|Algorithm|Chart)\ ?[\dIVX]+(?:\.\d+)?[a-z]?
      (?:[:|] | \.\s | \ [-–—|(] | \ [A-Z])                     # but not "Table 2 shows"
    | \(?(?i:photo(?:graph)?|image|picture|caption|source|credits?|keywords)(?:\ \w+)?:
    | © | Copyright\ (?:©|\(c\)|\d)
    | \#{{1,6}}\ | \| | \$\ [a-z] | >>>\ | (?:def|class)\ \w+[(:]
    | \[\d+\]\ [A-Z]
    | (?:\d+\.\ )?{_NAME},\ (?:[A-Z]\.[\ -]?)+                  # Lind, K.
      (?:[,:(&] | and\ | et\ al | \d{{4}} | .{{,300}}(?:\bpp?\.\ ?\d|Proceedings|Journal|arXiv))
    | {_NAME}{_FULL_NAME}{{1,2}} (?:(?:,|,?\ and){_FULL_NAME}{{2,3}}){{,9}} \.\ {_YEAR}\.\s
    """,
    re.VERBOSE,
)
