"""Guesses the encoding of a file that may not be Unicode, and says when the guess is in doubt."""

import re

from magicfold.words import tr

# What spreadsheets still write, the commonest first.
CODE_PAGES = {
    "cp1252": tr("Western (Windows-1252)"),
    "mac-roman": tr("Western (Mac Roman)"),
    "cp1250": tr("Central European (Windows-1250)"),
    "cp1251": tr("Cyrillic (Windows-1251)"),
    "cp1253": tr("Greek (Windows-1253)"),
    "cp1254": tr("Turkish (Windows-1254)"),
    "cp949": tr("Korean (CP949)"),
    "cp932": tr("Japanese (Shift JIS)"),
    "gb18030": tr("Chinese (GB18030)"),
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# The best answer must lead by this share of its confidence, and by this amount too where a few
# letters are all the evidence. Wider leads only asked more often, on lists of made-up names.
_LEAD_SHARE, _LEAD_ON_FEW, _FEW_BYTES = 0.1, 0.015, 3
_MOST_SPELLINGS = 4
# As in "JosÈ", "Bj¯rn" and "Zoλ": a capital, a sign or another alphabet after a plain letter.
_GARBLED = re.compile(r"[a-z][À-ÖØ-ÞŒŸ]|[A-Za-z][^\0-\x7f\xa0ª®°\xb4º»À-ɏ\u2010-\u2026™]")


def likely_encodings(data: bytes) -> list[str]:
    """chardet's best answer, then those close behind it that spell the text differently."""
    import chardet

    answers = chardet.detect_all(
        data.replace(b"\r", b"\n"),  # The letters decide, however the lines end.
        ignore_threshold=True,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    best, confidence = answers[0]["encoding"] or "utf-8", answers[0]["confidence"]
    if best not in CODE_PAGES:
        return [best]
    is_thin = len(data.translate(None, bytes(range(128)))) <= _FEW_BYTES
    least = confidence - max(_LEAD_SHARE * confidence, _LEAD_ON_FEW * is_thin)
    close = (answer["encoding"] for answer in answers if answer["confidence"] >= least)
    first, *rivals = dict.fromkeys(data.decode(n, "replace") for n in close if n in CODE_PAGES)
    if not _GARBLED.search(first):
        rivals = [text for text in rivals if not _GARBLED.search(text)]
    # Of code pages that spell the text alike, the commonest is named.
    names = {data.decode(name, "replace"): name for name in reversed(CODE_PAGES)}
    return [names[text] for text in (first, *rivals)][:_MOST_SPELLINGS]
