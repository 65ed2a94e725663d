"""Turns a chattering switch into single throws."""


class Trigger:
    """Fires once in each bout of contact, when that has lasted `lasting` ms.

    A bout ends after `calm` ms without contact, so bounce and a held button are one bout.
    """

    def __init__(self, lasting: int, calm: int) -> None:
        self._lasting = lasting
        self._calm = calm
        self._began = self._last = 0
        # Power-up counts as a bout that has fired, in case the switch is stuck.
        self._in_bout = self._fired = True

    def fires(self, contact: bool, now: int) -> bool:
        if not contact:
            if now - self._last >= self._calm:
                self._in_bout = False
            return False
        if not self._in_bout:
            self._in_bout, self._fired, self._began = True, False, now
        self._last = now
        if self._fired or now - self._began < self._lasting:
            return False
        self._fired = True
        return True


def button() -> Trigger:
    return Trigger(lasting=10, calm=80)


def shake_switch() -> Trigger:
    """A knock on the table rings the spring for a moment; a shake goes on."""
    return Trigger(lasting=250, calm=200)
