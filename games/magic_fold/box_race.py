"""A race in which the board on the table is the truth (M26).

With no track described, it keeps the verdicts and is told who arrived. With one, it keeps places,
is told each cobra, and takes corrections.
"""

from collections.abc import Sequence

from magicfold.card import MAX_DJINN, Card
from magicfold.games.magic_fold.components import TOKENS
from magicfold.games.magic_fold.moves import (
    Arrive,
    Correct,
    JudgedFold,
    Take,
    TellRound,
    TurnCobra,
)
from magicfold.games.magic_fold.own_cards import CLOUDS, OwnCardsRace
from magicfold.games.magic_fold.state import MAX_ROUNDS
from magicfold.games.moves import IllegalMove, Move
from magicfold.words import sentences, tr, trn

MOST_FOLDS = 12  # as many as a photo of a table is read for


class BoxRace(OwnCardsRace):
    @property
    def follows_table(self) -> bool:
        """Under the earlier rules it ran on our track, and drew its own cobras."""
        return self.rules_version > 2

    def to_move(self) -> Sequence[int]:
        return tuple(self.real_seats) if self.phase == "cobra" else super().to_move()

    def legal_moves(self, seat: int) -> Sequence[Move]:
        if not self.keeps_places:
            return [] if self.result else self.possible_moves()
        asked = self._cobra_moves() if self.phase == "cobra" else []
        return [*asked, *super().legal_moves(seat)]

    def possible_moves(self) -> Sequence[Move]:
        if not self.keeps_places:
            return [Arrive((meeple.number,)) for meeple in self.board.meeples]
        return [*super().possible_moves(), *self._cobra_moves()]

    def _cobra_moves(self) -> list[TurnCobra]:
        """Every kind is offered each time, so that one wrong answer does not force another."""
        places = {cobra.text: place for place, cobra in enumerate(self.box.cobras)}
        return [*map(TurnCobra, places.values()), TurnCobra()]

    def refusal(self, seat: int, move: Move) -> IllegalMove | None:
        match self.phase, move:
            case "take", TellRound() | Arrive() if self.folding.claims:
                return IllegalMove(tr("This round is partly entered. Finish it, or undo that."))
            case "take", TellRound():
                return self._refusal_of_round(move)
            case "take", Arrive(meeples):
                known = set(meeples) & set(range(len(self.board.meeples)))
                if not meeples or len(known) < len(meeples):
                    return IllegalMove(tr("Name the meeples that reached the palace, each once."))
                return None
            case _ if not self.keeps_places:
                message = tr("This race keeps no places: tell it a whole round, or who arrived.")
                return IllegalMove(message, rule="M26")
            case "cobra", TurnCobra(cobra):
                if cobra not in (None, *range(len(self.box.cobras))):
                    return IllegalMove(tr("The board has no such cobra."), rule="M26")
                return None
            case _, Correct():
                return self._refusal_of_correction(move)
        return super().refusal(seat, move)

    def _refusal_of_round(self, told: TellRound) -> IllegalMove | None:
        may_follow = not self.keeps_places and self.round < MAX_ROUNDS
        if told.round not in (self.round, self.round + may_follow):
            return IllegalMove(
                tr(
                    "The race is in round {round}, not {told}.",
                    round=self.round,
                    told=told.round,
                )
            )
        if len(told.folds) > MOST_FOLDS:
            return IllegalMove(tr("A round has at most {most_folds} folds.", most_folds=MOST_FOLDS))
        if any(fold.clouds not in (None, *CLOUDS) for fold in told.folds):
            return IllegalMove(tr("A card shows 1, 2 or 3 clouds."), rule="M10")
        if any(not 0 <= fold.djinn <= MAX_DJINN for fold in told.folds):
            return IllegalMove(
                tr("A fold takes 0 to {max_djinn} Djinn.", max_djinn=MAX_DJINN), rule="M6"
            )
        if not self.keeps_places:
            return None
        if not told.folds:
            return IllegalMove(tr("If nobody has claimed, deal again at the table."), rule="M11")
        seats, tokens = {f.seat for f in told.folds}, {f.token for f in told.folds}
        if not (seats <= set(range(self.players)) and tokens <= set(range(1, TOKENS + 1))):
            return IllegalMove(tr("Say whose each fold is, and which token they took."), rule="M26")
        if not len(seats) == len(tokens) == len(told.folds):
            return IllegalMove(tr("A player and a token each go with one fold only."), rule="M11")
        refusals = (self._refusal_of_take(*_take_of(fold)) for fold in told.folds)
        return next(filter(None, refusals), None)

    def _refusal_of_correction(self, move: Correct) -> IllegalMove | None:
        meeples, last = self.board.meeples, self.box.track.palace - 1
        if move.meeple not in range(len(meeples)):
            return IllegalMove(
                tr("The meeples are numbered 0 to {number}.", number=len(meeples) - 1)
            )
        if move.space not in (None, *range(last + 1)):
            return IllegalMove(tr("Before the palace, the spaces run from 0 to {last}.", last=last))
        if meeples[move.meeple].rider and (move.djinn or move.no_djinn):
            return IllegalMove(tr("The Shadow Rider holds no Djinn."))
        if move.djinn not in (None, *range(MAX_DJINN + 1)):
            return IllegalMove(
                tr("A player holds 0 to {max_djinn} Djinn.", max_djinn=MAX_DJINN), rule="M6"
            )
        return None

    def _make(self, seat: int, move: Move) -> None:
        self.board.draws_cobras = not self.follows_table
        match move:
            case TellRound():
                self._hear_round(move)
            case TurnCobra(cobra):
                self._turn_cobra(cobra)
            case Correct():
                self._correct(move)
            case Arrive(meeples):
                self._arrive(meeples)
            case _:
                super()._make(seat, move)

    def _hear_round(self, told: TellRound) -> None:
        # Reading the notation may refuse it, so it comes before any change.
        layout = self.box.carpet_layout
        cards = [layout.card(fold.card) if fold.card else None for fold in told.folds]
        for fold in told.folds:
            if fold.face:
                layout.face(fold.face)
        if self.keeps_places:
            for fold in told.folds:
                self._take(*_take_of(fold))
            self._close_claims()
            return
        is_again = told.round == self.round and any(
            event["type"] == "fold" for event in self.commentary.events
        )
        self.round, self.commentary.events = told.round, []
        self.say(
            tr("Round {round} is corrected.", round=self.round)
            if is_again
            else tr("Round {round}.", round=self.round)
        )
        for number, (fold, card) in enumerate(zip(told.folds, cards, strict=True), 1):
            self.commentary.tell("fold", None, _sentence(number, fold, card))

    def _turn_cobra(self, cobra: int | None) -> None:
        meeple = self.board.bitten.pop(0)
        if cobra is not None:
            self.board.bite(meeple, self.box.cobras[cobra])
        if self.token:
            self._fly()
        self._check_onward()

    def _correct(self, move: Correct) -> None:
        board = self.board
        meeple = board.meeples[move.meeple]
        if move.space is not None:
            meeple.space = move.space
            board.lift_cobra(move.space)  # Whoever stands there has turned it up.
            board.arrivals[:] = [number for number in board.arrivals if number != meeple.number]
        if move.djinn is not None:
            board.djinn_supply += meeple.djinn - move.djinn
            meeple.djinn = move.djinn
        if move.no_djinn is not None:
            meeple.no_djinn = move.no_djinn
        text = trn(
            "Corrected: {name} is on space {space}, with {count} Djinn.",
            "Corrected: {name} is on space {space}, with {count} Djinn.",
            meeple.djinn,
            name=meeple.name,
            space=meeple.space,
        )
        self.commentary.tell("correct", meeple.number, text)
        if self.phase == "djinn" and self.spendable_djinn < self.djinn_needed:
            self._miss(tr("The Djinn held do not mend it."))
            self._check_onward()

    def _arrive(self, meeples: Sequence[int]) -> None:
        self.commentary.events = []
        for number in meeples:
            self.board.arrive(self.board.meeples[number])
        self._end_race()


def _take_of(fold: JudgedFold) -> tuple[int, Take]:
    """The race judges a face by the Djinn held at its turn, and asks where there is no face."""
    assert fold.seat is not None
    assert fold.token is not None
    if fold.face and fold.card and (fold.clouds or fold.matched is not False):
        return fold.seat, Take(fold.token, fold.clouds, fold.card, face=fold.face)
    matched = None if fold.matched and fold.djinn else fold.matched
    return fold.seat, Take(fold.token, fold.clouds, fold.card, matched=matched)


def _sentence(number: int, fold: JudgedFold, card: Card | None) -> str:
    if fold.matched is None:
        return tr("Fold {number} is left to the table.", number=number)
    if not fold.matched and card:
        return tr("Fold {number} misses {card}.", number=number, card=card)
    if not fold.matched:
        return tr("Fold {number} misses its card.", number=number)
    djinn, clouds = fold.djinn, fold.clouds
    return sentences(
        tr("Fold {number} matches {card}.", number=number, card=card)
        if card
        else tr("Fold {number} matches its card.", number=number),
        trn("It needs {count} Djinn.", "It needs {count} Djinn.", djinn) if djinn else None,
        trn("The card shows {count} cloud.", "The card shows {count} clouds.", clouds)
        if clouds
        else None,
    )
