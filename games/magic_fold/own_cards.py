"""A race with the box's own cards: people deal, fold and claim, and tell the round afterwards."""

from collections.abc import Sequence

from magicfold.errors import MagicfoldError
from magicfold.games.chance import Chance
from magicfold.games.magic_fold.components import TOKENS, RaceCard, RaceSet
from magicfold.games.magic_fold.folding import Folding
from magicfold.games.magic_fold.legality import claim_refusal
from magicfold.games.magic_fold.moves import CallVerdict, RiderCard, Show, Take, TimeUp
from magicfold.games.magic_fold.options import RaceOptions
from magicfold.games.magic_fold.state import Race
from magicfold.games.moves import IllegalMove, Move
from magicfold.words import tr

CLOUDS = (1, 2, 3)
_UNSEEN = RaceCard(card="", clouds=1)


class OwnCardsRace(Race):
    def __init__(
        self, options: RaceOptions, box: RaceSet, names: Sequence[str], chance: Chance
    ) -> None:
        if options.simulated:
            raise MagicfoldError(
                tr("A bot cannot take one of the box's own cards: every seat needs a person."),
                code="bad_options",
            )
        self.waiting: dict[int, Show | CallVerdict] = {}
        """By token, what was told of a carpet ahead of its check."""
        super().__init__(options, box, names, chance)

    def is_face_up(self, token: int) -> bool:
        return self.folding.cards[token - 1] is not _UNSEEN

    def to_move(self) -> Sequence[int]:
        if self.phase == "take":
            return self.folding.idle_seats
        return tuple(self.real_seats) if self.phase == "rider" else super().to_move()

    def legal_moves(self, seat: int) -> Sequence[Move]:
        moves: list[Move] = []
        if self.phase == "rider":
            moves += map(RiderCard, CLOUDS)
        elif self.phase == "take":
            tokens = self.folding.free_tokens if seat in self.folding.idle_seats else ()
            moves += [Take(token, clouds) for token in tokens for clouds in CLOUDS]
            moves += [TimeUp()] * bool(self.folding.claims)
        return [*moves, *super().legal_moves(seat)]

    def possible_moves(self) -> Sequence[Move]:
        takes = [Take(token, clouds) for token in range(1, TOKENS + 1) for clouds in CLOUDS]
        return [*super().possible_moves(), *takes, *map(RiderCard, CLOUDS)]

    def refusal(self, seat: int, move: Move) -> IllegalMove | None:
        match self.phase, move:
            case "take", Take():
                return self._refusal_of_take(seat, move)
            case "take", TimeUp() if not self.folding.claims:
                return IllegalMove(
                    tr("If nobody has claimed, deal again at the table."), rule="M11"
                )
            case "rider", RiderCard(clouds) if clouds not in CLOUDS:
                return IllegalMove(tr("A card shows 1, 2 or 3 clouds."), rule="M10")
            case ("take", TimeUp()) | ("rider", RiderCard()):
                return None
        return super().refusal(seat, move)

    def _refusal_of_take(self, seat: int, take: Take) -> IllegalMove | None:
        if refusal := claim_refusal(self, seat, take.token):
            return refusal
        if take.clouds not in (None, *CLOUDS):
            return IllegalMove(tr("A card shows 1, 2 or 3 clouds."), rule="M10")
        if take.face is not None and take.card is None:
            return IllegalMove(tr("A face is judged against a card: name the card too."))
        if take.face is not None and take.matched is not None:
            return IllegalMove(tr("Give the face or the verdict, not both."))
        if take.at and self.follows_table:
            return IllegalMove(tr('Where a fold lies does not say whose it is. Leave out "at".'))
        if self._reward(take) is None:
            return IllegalMove(
                tr("The deck does not know this card. Say how many clouds it shows.")
            )
        return None

    def _reward(self, take: Take) -> int | None:
        """The card's clouds, as told or as the deck has them. After a miss they do not matter."""
        if take.clouds or take.matched is False:
            return take.clouds or _UNSEEN.clouds
        key = None if take.card is None else self.box.carpet_layout.card(take.card).key
        rewards = {other.clouds for other in self.box.cards if self.spell(other).key == key}
        return rewards.pop() if len(rewards) == 1 else None

    def _new_deck(self) -> list[RaceCard]:
        return []

    def _deal(self) -> None:
        self.folding = Folding([_UNSEEN] * TOKENS, self.names, self.commentary)
        self.outcomes, self.waiting = {}, {}
        self.phase = "take"

    def _make(self, seat: int, move: Move) -> None:
        if isinstance(move, Take):
            self._take(seat, move)
            if not self.folding.idle_seats:
                self._close_claims()
        elif isinstance(move, TimeUp):
            self._close_claims()
        elif isinstance(move, RiderCard):
            token = next(t for t, holder in self.folding.claims.items() if holder == self.players)
            self.folding.cards[token - 1] = RaceCard(card="", clouds=move.clouds)
            self._check_onward()
        else:
            super()._make(seat, move)

    def _take(self, seat: int, take: Take) -> None:
        # Reading the notation may refuse it, so it comes before any change.
        layout = self.box.carpet_layout
        card = "" if take.card is None else str(layout.card(take.card))
        face = None if take.face is None else str(layout.face(take.face))
        clouds = self._reward(take)
        assert clouds is not None
        taken = RaceCard(card=card, clouds=clouds)
        if not self.folding.claims:
            self.commentary.events = []
            self.say(tr("Round {round}.", round=self.round))
        self.folding.cards[take.token - 1] = taken
        self.folding.claims[take.token] = seat
        took = {"name": self.names[seat], "token": take.token}
        text = (
            tr("{name} took token {token} and {card}.", card=layout.card(card), **took)
            if card
            else tr("{name} took token {token}.", **took)
        )
        self.commentary.tell("claim", seat, text, token=take.token)
        if face is not None:
            self.waiting[take.token] = Show(face)
        elif take.matched is not None:
            self.waiting[take.token] = CallVerdict(take.matched)

    def _close_claims(self) -> None:
        if self.board.meeples[-1].rider:
            self._rider_claims()
            self.phase = "rider"
        else:
            self._check_onward()

    def _check(self) -> None:
        if told := self.waiting.get(self.token):
            self._decide(told)
        else:
            super()._check()
