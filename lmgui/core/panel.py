"""A panel is a pure function from a frame to a figure or a table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from lmgui.core.figure import Figure, Sheet
from lmgui.core.frame import Frame
from lmgui.core.marks import Box
from lmgui.core.params import settings_of
from lmgui.core.text import Text


@dataclass(frozen=True, eq=False)
class Look:
    """How a panel is being looked at."""

    width: float = 330  # in pixels at the normal type size; the default is the side tab at 720p
    height: float = 260
    options: Any = None  # an instance of the panel's own `options`
    chosen: int | None = None  # the sample that was last clicked
    lit: tuple[Any, Any] = ((), ())  # the training and held-out rows of a lit confusion cell
    resampled: Any = None  # the fits to other samples, while "Resample" is on
    layers: Mapping[str, bool] = field(default_factory=dict)  # those that the user has switched
    rival: Frame | None = None  # the other side of a comparison
    findings: Any = None  # the latest from the panel's job; None before the first
    # The range in view of each plot that has been zoomed or panned, by its place in the figure.
    # The view shows it whatever the axes' spans are, so only contours and fields need to ask.
    boxes: Mapping[int, Box] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class PanelJob:
    """Slow work behind a panel. It runs in the background, and only while the panel is seen."""

    # Yields (the fraction done, the findings so far) every few milliseconds. Findings that were
    # yielded must not change; yield the same object again if there is nothing new.
    work: Callable[[Any], Iterator[tuple[float, Any]]]
    ignores: tuple[str, ...] = ()  # parameters whose change does not make it start again
    brief: bool = False  # it is soon over, so no progress bar pushes the picture about
    # What `work` is given in place of the problem, from a frame and the panel's options. The job
    # starts again when this is no longer equal, and None leaves it nothing to do.
    subject: Callable[[Frame, Any], Any] | None = None

    def key(self, frame: Frame, options: Any = None) -> object:
        """Equal while the findings hold."""
        if self.subject:
            return self.work, self.subject(frame, options)
        problem = frame.problem
        settings = {k: v for k, v in settings_of(problem.asked).items() if k not in self.ignores}
        return self.work, problem.method, problem.given, settings

    def start(self, frame: Frame, options: Any = None) -> Iterator[tuple[float, Any]]:
        subject = self.subject(frame, options) if self.subject else frame.problem
        return iter([(1.0, None)]) if subject is None else self.work(subject)


@dataclass(frozen=True, eq=False)
class Panel:
    id: str
    title: Text | str  # one short word, for a tab
    help: Text
    draw: Callable[[Frame, Look], Figure | Sheet]  # called for every frame, so keep it quick
    # Whether to offer it. This must be instant, and the same for every frame of a run.
    applies: Callable[[Frame], bool] = lambda frame: True
    of_history: bool = False  # it shows the whole run, of which a preview has nothing
    central: bool = False  # it takes the place of the canvas
    options: type | None = None  # declared like a method's parameters, and shown above the panel
    job: PanelJob | None = None
    is_table: bool = False  # `draw` gives a Sheet
