"""What a seat may do on its own authority. The host and the devices may do anything."""

from companion.engine.commands import Command, SeatCommand, Throw
from companion.engine.errors import Refusal
from companion.storage.records import Sender
from companion.table.snapshot import LiveGame


def check_may_send(live: LiveGame, sender: Sender, command: Command) -> None:
    if sender.via != "seat":
        return
    if command.corrects:
        raise Refusal.say("Only the host makes corrections.")
    if isinstance(command, Throw):
        if live.status.thrower != sender.seat:
            raise Refusal.say("It isn't your throw.")
    elif command.anyones or (isinstance(command, SeatCommand) and command.seat == sender.seat):
        return
    elif not any(option.covers(command) for option in live.game.options(live.state, sender.seat)):
        raise Refusal.say("That isn't yours to enter.")
