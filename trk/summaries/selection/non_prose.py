"""How a caption, a bibliography entry or a line of code or markup begins."""

import re

_NAME = r"[A-Z][^\s,.]+"
_LABEL = r"Fig(?:ure|ura|\.)|FIG(?:URE|\.)|Tab(?:le|la|leau|elle|ela|\.)|TABLE|Abb(?:ildung|\.)"
_YEAR = r"\(?(?:19|20)\d\d[a-z]?\)?"
_FULL_NAME = rf"(?:\s[A-Z]\.|\s{_NAME})"

NON_PROSE = re.compile(
    rf"""
      (?:{_LABEL}|Listing|Algorithm|Chart)\s?[\dIVX]+(?:\.\d+)?[a-z]?
      (?:[:|] | \.\s | \s[-–—|(] | \s[A-Z])                     # but not "Table 2 shows"
    | \(?(?i:photo(?:graph)?|image|picture|caption|source|credits?|keywords)(?:\s\w+)?:
    | [(\[]?(?:Photo(?:graph)?|Image|Illustration)(?:\s(?:by|courtesy)\s|\]) | \[Illustration
    | © | Copyright\s(?:©|\(c\)|\d)
    | \#{{1,6}}\s| \| | \$\s[a-z] | >>>\s| (?:def|class)\s\w+[(:]
    | \[\d+\]\s[A-Z]
    | (?:\d+\.\s)?{_NAME},\s(?:[A-Z]\.[\s-]?)+                  # Lind, K.
      (?:[,:(&] | and\s| et\sal | \d{{4}} | .{{,300}}(?:\bpp?\.\s?\d|Proceedings|Journal|arXiv))
    | {_NAME}{_FULL_NAME}{{1,2}} (?:(?:,|,?\sand){_FULL_NAME}{{2,3}}){{,9}} \.\s{_YEAR}\.\s
    """,
    re.VERBOSE,
)
