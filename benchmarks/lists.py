"""How often a roster that is not Unicode is read right, asked about or misread.

    pip install faker && python benchmarks/lists.py

Each list has 2 to 24 of Faker's made-up names, of one language, and half of them have a heading.
"""

from collections import Counter
from random import Random

from faker import Faker

from magicfold.files.spreadsheet import Choices, SpreadsheetError
from magicfold.tournament.roster.reading import read_roster

WESTERN = ("de_DE", "fr_FR", "es_ES", "pt_BR", "sv_SE", "no_NO", "it_IT")
LISTS = [
    ("cp1252", WESTERN, 300),
    ("mac-roman", WESTERN, 100),
    ("cp1250", ("pl_PL", "cs_CZ", "hu_HU", "hr_HR"), 100),
    ("cp1251", ("ru_RU", "uk_UA"), 100),
    ("cp1253", ("el_GR",), 100),
    ("cp1254", ("tr_TR",), 100),
    ("cp949", ("ko_KR",), 100),
    ("cp932", ("ja_JP",), 100),
    ("gb18030", ("zh_CN",), 100),
]


def outcome(data: bytes, encoding: str) -> str:
    right = read_roster(data, choices=Choices(encoding=encoding)).names
    try:
        return "right" if read_roster(data).names == right else "misread"
    except SpreadsheetError as question:
        offered = [data.decode(way.encoding) for way in question.preview.spellings]
        return "asked" if data.decode(encoding) in offered else "asked, with no right spelling"


def main() -> None:
    random = Random(1)
    Faker.seed(1)
    for encoding, languages, count in LISTS:
        makers, outcomes = [Faker(language) for language in languages], Counter[str]()
        while outcomes.total() < count:
            maker, size = random.choice(makers), random.choice([2, 3, 6, 12, 24])
            names = [maker.name().replace(",", "") for _ in range(size)]
            text = random.choice(["", "Name\n"]) + "\n".join(names)
            data = text.encode(encoding, "replace")
            if not text.isascii() and data.decode(encoding) == text:
                outcomes[outcome(data, encoding)] += 1
        print(f"{encoding:<10}", ", ".join(f"{n} {said}" for said, n in outcomes.most_common()))


if __name__ == "__main__":
    main()
