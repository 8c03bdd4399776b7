"""The manual stands alone: a ruling that is cited anywhere is defined in it."""

import re

FOLDERS = (
    "core",
    "solver",
    "games",
    "box",
    "art",
    "models",
    "datasets",
    "vision",
    "tournament",
    "api",
)
# Not the "M13 4" or "V20h5" of a drawing's path.
CITATION = re.compile(
    r"""(?<![\w%.-])[MFVB]\d{1,2}(?=[)":;]|[,.](?!\d)| [a-z]{2}|$)""", re.MULTILINE
)
IN_A_TEST_NAME = re.compile(r"(?<=_)(?:[mfvb]|[fvb]t)\d{1,2}(?=_)")
DRAWINGS = {"glyphs.js", "drawings.js", "symbols.py", "emblems.py"}


def citations(root):
    for folder in (*FOLDERS, "docs", "tests"):
        for file in (root / folder).rglob("*"):
            if file.suffix in (".py", ".js", ".md", ".toml") and file.name not in DRAWINGS:
                text = file.read_text(encoding="utf-8")
                cited = [] if folder == "tests" else CITATION.findall(text)
                for prefix in re.findall(r"def test((?:_[a-z]{1,2}\d{1,2})+_)", text):
                    cited += map(str.upper, IN_A_TEST_NAME.findall(prefix))
                yield from ((ruling, file.relative_to(root).as_posix()) for ruling in cited)


def test_every_cited_ruling_is_defined_in_the_manual(root):
    manual = "".join(page.read_text(encoding="utf-8") for page in (root / "docs").glob("*.md"))
    defined = set(re.findall(r"^\| (\w+) \|", manual, re.MULTILINE))
    cited = set(citations(root))
    assert {
        ("M25", "games/moves.py"),
        ("V10", "tests/games/voodoo/test_voodoo_reports.py"),
    } <= cited
    assert sorted(citation for citation in cited if citation[0] not in defined) == []
