"""Messages shown in place, and long tasks that report through them."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from lmgui.core.outcome import InputError
from lmgui.core.text import Label, Text

# It yields the fraction done, or −1 if that is unknown. Closing it cancels it.
Task = Generator[float, None, None]
BRIEFLY_MS = 4000


@dataclass(frozen=True)
class Notice:
    message: Label
    buttons: Sequence[tuple[Label, Callable[[], None]]] = ()
    warning: bool = False
    progress: float | None = None
    file: str = ""  # the name of the file that a task is writing


class Notices(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._told: Notice | None = None
        self._tasks: list[tuple[Task, Notice]] = []
        self._expiry, self._ticker = QTimer(self, singleShot=True), QTimer(self)
        self._expiry.timeout.connect(self.dismiss)
        self._ticker.timeout.connect(self._advance)

    @property
    def current(self) -> Notice | None:
        return self._told or (self._tasks[0][1] if self._tasks else None)

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    @property
    def unfinished_files(self) -> list[str]:
        return [notice.file for _, notice in self._tasks if notice.file]

    def tell(self, notice: Notice, briefly: bool = False) -> None:
        self._told = notice
        self._expiry.stop()
        if briefly:
            self._expiry.start(BRIEFLY_MS)
        self.changed.emit()

    def mention(self, message: Label) -> None:
        self.tell(Notice(message), briefly=True)

    def warn(self, message: Label) -> None:
        self.tell(Notice(message, warning=True))

    def dismiss(self) -> None:
        if self._told:
            self._told = None
            self.changed.emit()

    def run(self, message: Text, task: Task, file: str = "") -> None:
        """Tasks take turns with the window's events, one task after another."""
        self.dismiss()
        notice = Notice(message, [(Text("Cancel"), self.cancel)], progress=-1, file=file)
        self._tasks.append((task, notice))
        if len(self._tasks) == 1:
            self._advance()

    def run_writer(self, task: Task, path: Path) -> None:
        def write_and_tell() -> Task:
            yield from task
            self.mention(Text("Saved {name}.", name=path.name))

        self.run(Text("Writing {name}…", name=path.name), write_and_tell(), path.name)

    def cancel(self) -> None:
        if self._tasks:
            self._tasks.pop(0)[0].close()
            self.changed.emit()

    def _advance(self) -> None:
        self._ticker.stop()
        if not self._tasks:
            return
        task, notice = self._tasks.pop(0)
        try:
            progress = next(task)
            self._tasks.insert(0, (task, replace(notice, progress=progress)))
        except StopIteration:
            pass
        except InputError as error:
            self.warn(error.message)
        finally:
            self._ticker.start(0)
            self.changed.emit()
