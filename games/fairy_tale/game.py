"""Fairy Tale on the game interface."""

from pathlib import Path

from magicfold.games.fairy_tale.bot import TaleBot
from magicfold.games.fairy_tale.cards import CardSet
from magicfold.games.fairy_tale.guide import TaleGuide
from magicfold.games.fairy_tale.moves import Close, Open, Pick, Play, Swap
from magicfold.games.fairy_tale.options import TaleOptions
from magicfold.games.fairy_tale.state import FairyTale
from magicfold.games.fairy_tale.views import render
from magicfold.games.game import Game, Mode
from magicfold.words import tr

GAME = Game(
    name="fairy-tale",
    title="Fairy Tale",
    rules_version=1,
    modes=(
        Mode("basic", tr("The 80 basic cards."), range(2, 5), {}),
        Mode(
            "expert",
            tr("All 100 cards, with hunters and stories."),
            range(2, 6),
            {"deck": "expert"},
        ),
        Mode(
            "partnership",
            tr("Partners sit opposite and add their scores."),
            (4,),
            {"deck": "expert", "partnership": "partners"},
        ),
        Mode(
            "garfield",
            tr("Partners, and every Shadow card swaps a card between them."),
            (4,),
            {"deck": "expert", "partnership": "garfield"},
        ),
    ),
    options_model=TaleOptions,
    components_model=CardSet,
    data_file=Path(__file__).parent / "data" / "cards.toml",
    moves=(Pick, Play, Open, Close, Swap),
    new_state=FairyTale,
    smart_bot=TaleBot,
    render=render,
    guide=TaleGuide,
)
