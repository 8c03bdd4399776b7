"""From the log to the event: which entries count, and what an undo takes with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from magicfold.errors import MagicfoldError, StorageError
from magicfold.tournament.event import Event
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.effects import apply, require
from magicfold.words import tr

_INTERVAL = 50  # entries
_RECENT = 1000
_POINTS_AHEAD = tr("It points past itself.")


@dataclass(frozen=True)
class Timeline:
    """An event with the steps that led to it.

    `undos` are the steps that take others back, and `undone` the numbers of those that do not
    count. `checkpoints` hold the event as each seating left it and at short intervals of late, so
    that an undo replays only from near the entry that it touches.
    """

    event: Event
    steps: tuple[Step, ...] = ()
    undos: tuple[Step, ...] = ()
    undone: frozenset[int] = frozenset()
    checkpoints: tuple[Event, ...] = ()

    def carpet(self, number: int) -> actions.CarpetAdded:
        """The carpet that entry `number` added, whether or not the event still holds it."""
        action = self.steps[number - 1].action if 0 < number <= len(self.steps) else None
        return action if isinstance(action, actions.CarpetAdded) else self.event.carpet(number)

    def continued(self, steps: Sequence[Step]) -> "Timeline":
        """After more steps. One that does not fit raises StorageError, caused by the misfit."""
        if not steps:
            return self
        whole = self.steps + tuple(steps)
        undos = self.undos + tuple(s for s in steps if isinstance(s.action, actions.Undone))
        undone = self.undone if len(undos) == len(self.undos) else _undone_entries(undos)
        if 1 in undone or not isinstance(whole[0].action, actions.Created):
            raise StorageError(tr("This event's log has no beginning."), code="damaged_event")
        event, checkpoints = self._restart(undone)
        recent = len(whole) - _RECENT
        for step in whole[event.version :]:
            try:
                require(all(0 < n < step.number for n in _refers_to(step)), _POINTS_AHEAD)
                if step.number not in undone:
                    apply(event, step)
            except MagicfoldError as error:
                message = tr(
                    "Entry {number} of this event is damaged. {message}",
                    number=step.number,
                    message=error.message,
                )
                raise StorageError(message, code="damaged_event") from error
            event.version = step.number
            if not isinstance(step.action, actions.Ruled | actions.RulingAmended):
                event.revision = step.number
            if isinstance(step.action, actions.RoundSeated) or (
                step.number > recent and step.number % _INTERVAL == 0
            ):
                checkpoints.append(event.copy())
        kept = (each for each in checkpoints if each.version > recent or _is_just_seated(each))
        return Timeline(event, whole, undos, undone, tuple(kept))

    def without(self, number: int) -> tuple[Event, list[Step]]:
        """The event if entry `number` were undone, and the steps that would then make no sense."""
        undone, fallen = _undone_entries(self.undos, also=[number]), []
        event, _ = self._restart(undone)
        for step in self.steps[event.version :]:
            try:
                if step.number not in undone:
                    apply(event, step)
            except MagicfoldError:
                fallen.append(step)
        event.version, event.revision = self.event.version, self.event.revision
        return event, fallen

    def _restart(self, undone: frozenset[int]) -> tuple[Event, list[Event]]:
        """A copy of the latest event that still holds with `undone`, and the checkpoints to it."""
        changed = min(undone ^ self.undone, default=len(self.steps) + 1)
        kept = [checkpoint for checkpoint in self.checkpoints if checkpoint.version < changed]
        if changed > len(self.steps):
            return self.event.copy(), kept
        return (kept[-1].copy() if kept else Event(self.event.id)), kept


def _is_just_seated(event: Event) -> bool:
    return bool(event.rounds) and event.rounds[-1].entry == event.version


def _undone_entries(undos: Sequence[Step], also: Iterable[int] = ()) -> frozenset[int]:
    """Read backward, so that an undone undo takes nothing back."""
    undone = set(also)
    for step in reversed(undos):
        if isinstance(step.action, actions.Undone) and step.number not in undone:
            undone.update(step.action.entries)
    return frozenset(undone)


def _refers_to(step: Step) -> tuple[int, ...]:
    if isinstance(step.action, actions.RulingAmended):
        return (step.action.ruling,)
    return step.action.entries if isinstance(step.action, actions.Undone) else ()
