"""The page uses nothing that Safari 15.4 is known to lack. Chromium would never tell."""

import re

import pytest

TOO_NEW = {
    "*.js": r"AbortSignal\.(timeout|any)\(|Promise\.withResolvers|\.to(Sorted|Reversed|Spliced)\("
    r"|(Object|Map)\.groupBy|Array\.fromAsync|\(\?<[=!]|OffscreenCanvas|\.requestSubmit\("
    r"|\.showPopover\(|\.showPicker\(|\.checkVisibility\(|URL\.(can)?[pP]arse\(|requestIdleCallback",
    "*.css": r"@container|@scope|light-dark\(|\bsubgrid\b|(?m:^\s*&)",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_newer_than_the_oldest_browser(root, kind):
    files = sorted((root / "api" / "web").rglob(kind))
    assert files
    found = {path: re.search(TOO_NEW[kind], path.read_text(encoding="utf-8")) for path in files}
    assert {str(path): use[0] for path, use in found.items() if use} == {}
