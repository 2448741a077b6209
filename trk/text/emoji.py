"""Finds each emoji whole: with its skin tone, the parts joined to it, or its flag's other half."""

import re

_PICTURE = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_MODIFIER = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
EMOJI = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|(?:{_PICTURE}|\\S(?={_MODIFIER}))(?:{_MODIFIER}|\u200d[^\\w\\s])*"
)
