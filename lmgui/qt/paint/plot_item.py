"""A plot on pyqtgraph: its view box holds the range, and our painter draws the marks inside."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from lmgui.core.figure import Plot
from lmgui.qt.paint.axes import TICK_TYPE, Axis, Labels
from lmgui.qt.paint.cached_drawing import restore_with_clip
from lmgui.qt.paint.lettering import ELIDE
from lmgui.qt.paint.marks import MarkPainter
from lmgui.qt.paint.sample_stamps import SampleStamps
from lmgui.qt.paint.scales import Placed
from lmgui.qt.theme import Theme
from lmgui.views.scales import Scale, scales_of
from lmgui.views.zoom import can_show

TICK_ROW = 19
FARTHEST = 1e307


class _Marks(pg.GraphicsWidget):  # type: ignore[misc]
    """It draws in pixels, so that lines and symbols keep their size at any zoom."""

    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__(view)
        self.subject: tuple[Placed, Theme] | None = None
        self.error: Exception | None = None
        self._stamps = SampleStamps()

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.subject is None or not self.subject[0].plot.marks:
            return
        placed, theme = self.subject
        is_whole = not (placed.plot.steady or placed.plot.x.zoom)
        spill = theme.px(4) * is_whole  # so that a point on the edge is not cut
        clip = placed.rect.adjusted(-spill, -spill, spill, spill)
        painter.save()
        try:
            painter.translate(-self.scenePos())
            painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
            MarkPainter(painter, theme, placed).draw_all(placed.plot.marks, self._stamps)
        except Exception as error:  # it cannot be raised through Qt's scene
            self.error = error
        finally:
            restore_with_clip(painter)


class PlotItem(pg.PlotItem):  # type: ignore[misc]
    def __init__(self) -> None:
        left, bottom = Axis("left"), Axis("bottom")
        super().__init__(axisItems={"left": left, "bottom": bottom}, enableMenu=False)
        self._left, self._bottom = left, bottom
        # A window without a parent, which the collector might destroy from a solver's thread.
        self.ctrlMenu.deleteLater()
        self.hideButtons()
        self.layout.removeItem(self.titleLabel)
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.vb.setFlag(self.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        for item in (self, self.vb):
            item.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.vb.borderRect.hide()
        self.vb.setZValue(1)  # over the grid
        self.marks = _Marks(self.vb)
        self._arranged: object = None
        self.heading: Labels | None = None  # the vertical axis's name, if it is long

    def show_plot(self, painter: QPainter, plot: Plot, cell: QRectF, theme: Theme) -> Placed:
        x, y = scales_of(plot)
        wanted = (x, y, plot.equal, plot.grid, plot.steady, cell, theme)
        if wanted != self._arranged:  # axes hold still during playback and drags
            self._arranged = None
            self._arrange(painter, plot, x, y, QRectF(cell), theme)
            self._arranged = wanted
        self.placed = Placed(plot, self._rect, self._x, self._y)
        self.marks.subject = self.placed, theme
        return self.placed

    def zoom(self, pixel: QPointF, across: float, up: float) -> Placed:
        """Multiplies the width and the height of the range, about a pixel."""
        placed = self._take_hold()
        (x, y), (left, top) = (placed.x, placed.y), (pixel - placed.rect.topLeft()).toTuple()
        centre = (
            x.low + (x.high - x.low) * left / placed.rect.width(),
            y.high - (y.high - y.low) * top / placed.rect.height(),
        )
        self.vb.scaleBy((across, up), centre)
        return self._moved_from(placed)

    def pan(self, pixels: QPointF) -> Placed:
        placed = self._take_hold()
        across = -pixels.x() * ((placed.x.high - placed.x.low) / placed.rect.width())
        up = pixels.y() * ((placed.y.high - placed.y.low) / placed.rect.height())
        self.vb.translateBy(x=across, y=up)
        return self._moved_from(placed)

    def _take_hold(self) -> Placed:
        """From all that is seen, which at equal scales is more than was asked for."""
        self._arranged = None
        placed = self._in_view()
        self._set_range(placed.x, placed.y)
        return placed

    def _moved_from(self, before: Placed) -> Placed:
        """A move that passes what floating point can show is taken back."""
        after = self._in_view()
        if after.x.can_show and after.y.can_show and can_show(after.box):
            return after
        self._set_range(before.x, before.y)
        return before

    def _set_range(self, x: Scale, y: Scale) -> None:
        self.vb.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)

    def _in_view(self) -> Placed:
        across, up = self.vb.viewRange()
        return Placed(self.placed.plot, self._rect, self._x.between(*across), self._y.between(*up))

    def _arrange(
        self, painter: QPainter, plot: Plot, x: Scale, y: Scale, cell: QRectF, theme: Theme
    ) -> None:
        metrics, foot = theme.metrics(TICK_TYPE), theme.px(TICK_ROW) * x.shown
        margin, name, self.heading = 0.0, y.label, None
        if y.shown:
            ticks = self._left.ticks(y, max(cell.height() - foot, 1) / theme.scale)
            widest = max([theme.px(26), *(metrics.horizontalAdvance(text) for _, text in ticks)])
            if metrics.horizontalAdvance(name) > widest:  # it needs a line of its own
                heading, name = metrics.elidedText(name, ELIDE, cell.width()), ""
                self.heading = Labels([(cell, heading)], theme)
                cell.setTop(cell.top() + metrics.height() + theme.px(3))
            margin = round(min(widest, 0.35 * cell.width()) + theme.px(6) + 0.49)
        cell.setWidth(max(cell.width(), margin + 2))
        cell.setHeight(max(cell.height(), foot + 2))
        self.showAxis("left", y.shown)
        self.showAxis("bottom", x.shown)
        self._left.setWidth(margin)
        self._bottom.setHeight(foot)
        self.layout.activate()  # so that the old axes' sizes do not hold the new cell open
        self.setGeometry(cell)
        self.layout.activate()

        view = self.vb
        view.setAspectLocked(plot.equal)
        view.setLimits(xMin=0 if x.whole and x.from_zero else -FARTHEST)  # no step comes before 0
        self._set_range(x, y)
        self.marks.setGeometry(view.rect())
        across, up = view.viewRange()
        self._rect = rect = view.mapRectToScene(view.rect())
        self._x, self._y = x, y = x.between(*across), y.between(*up)
        if x.shown:
            self._bottom.setRange(*across)
            ticks = self._bottom.ticks(x, rect.width() / theme.scale)
            self._bottom.letter(painter, ticks, x.label, theme)
            self._bottom.rule(has_base=not plot.steady)
        if y.shown:
            self._left.setRange(*up)
            ticks = self._left.ticks(y, rect.height() / theme.scale)
            self._left.letter(painter, ticks, name, theme)
            self._left.rule(grid_width=rect.width() * plot.grid)
