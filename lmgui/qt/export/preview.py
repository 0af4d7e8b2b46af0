"""What an export will look like, as choices about it change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize

from lmgui.core.run import Run
from lmgui.documents.lesson import Lesson
from lmgui.documents.pictures import Frames
from lmgui.qt.export.files import Leaf, Progress, write_figure
from lmgui.qt.export.film import reel, write_film
from lmgui.qt.export.page import Page
from lmgui.qt.export.slides import Slides
from lmgui.qt.export.words import Words
from lmgui.qt.theme import LIGHT, TYPE_SIZE, Theme

DENSITY = 2  # pictures have twice the screen's pixels, so that they stay sharp on a slide
WORDS, PANEL, CARD, MARKS, GLIDE, WHITE = "words", "panel", "card", "marks", "glide", "white"


@dataclass(frozen=True)
class Choices:
    size: QSize
    type_size: int  # in pixels
    span: tuple[int, int] = (0, 0)  # of steps, or of scenes from 1
    switches: frozenset[str] = frozenset()

    def theme(self, on_screen: Theme) -> Theme:
        return (LIGHT if WHITE in self.switches else on_screen).scaled(self.type_size / TYPE_SIZE)

    def applied(self, page: Page) -> Page:
        """`page` has all that it could show."""
        return replace(
            page,
            size=self.size,
            theme=self.theme(page.theme),
            words=page.words if WORDS in self.switches else Words(),
            panel=page.panel if PANEL in self.switches else None,
            has_card=CARD in self.switches,
            marks_last_step=MARKS in self.switches,
            gives_answer=not page.is_narrated,
        )


@dataclass(frozen=True)
class Export:
    # The page at a place in the span, after a None for every few milliseconds that it takes.
    preview: Callable[[Choices, int], Iterator[Leaf | None]]
    write: Callable[[Choices, Path], Progress]


def figure(page: Page, frames: Frames) -> Export:
    return Export(
        lambda choices, _: iter([partial(choices.applied(page).paint, frames=frames)]),
        lambda choices, path: write_figure(choices.applied(page), frames, path, DENSITY),
    )


def film(page: Page, runs: Sequence[Run]) -> Export:
    def preview(choices: Choices, step: int) -> Iterator[Leaf | None]:
        for frames in reel(runs, [step]):
            yield partial(choices.applied(page).paint, frames=frames) if frames else None

    def write(choices: Choices, path: Path) -> Progress:
        glides = GLIDE in choices.switches
        return write_film(choices.applied(page), runs, path, choices.span, glides)

    return Export(preview, write)


def slides(lesson: Lesson, theme: Theme) -> Export:
    def chosen(choices: Choices) -> Slides:
        return Slides(lesson, choices.size, choices.theme(theme))

    def write(choices: Choices, path: Path) -> Progress:
        return chosen(choices).write(range(choices.span[0] - 1, choices.span[1]), path)

    return Export(lambda choices, number: chosen(choices).leaves(number - 1), write)
