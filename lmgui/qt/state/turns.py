"""When each picture is redrawn."""

from PySide6.QtCore import QObject, QTimer, Signal

MAIN, SIDE = PICTURES = range(2)  # the canvas or what stands for it, and the panels


class Turns(QObject):
    """A change is drawn at once, except while a run is being trained and as it ends.

    A slice of training, the forms and all the pictures together would keep a key press waiting.
    So then the main picture has a turn of the event loop to itself, and the panels the next.
    """

    _main, _side = Signal(), Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.came = {MAIN: self._main, SIDE: self._side}
        self.owed: list[int] = []
        self._was_training = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._take)

    def follow_change(self, is_training: bool) -> None:
        is_busy, self._was_training = is_training or self._was_training, is_training
        self.owed += [picture for picture in PICTURES if picture not in self.owed]
        if is_busy:
            self._timer.start(0)
        else:
            self.catch_up()

    def catch_up(self) -> None:
        while self.owed:
            self._take()

    def _take(self) -> None:
        picture = self.owed.pop(0)
        if not self.owed:
            self._timer.stop()
        self.came[picture].emit()
