"""A small picture of a lesson's scene. It is drawn from a real run, so it cannot go out of date."""

from collections.abc import Generator

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from lmgui.core.frame import frame_at
from lmgui.core.outcome import InputError
from lmgui.core.run import Run
from lmgui.documents.lesson import Slide
from lmgui.documents.moments import standing_alone
from lmgui.documents.pictures import thumbnail
from lmgui.qt.paint.figure import paint_figure
from lmgui.qt.state.worker import in_background
from lmgui.qt.theme import Theme

WIDTH = 400  # at which the scene is laid out, before it is made small


def draw_thumbnail(
    slide: Slide, size: QSize, theme: Theme, pixel_ratio: float
) -> Generator[object, None, QIcon]:
    """Of its poster, or else of its result. It yields while the scene is being trained."""
    scene, frame = standing_alone(slide), None
    step = scene.sides[0].step if slide.poster else None
    try:
        run = yield from in_background(Run(scene.problem(), record=step is not None).finish)
        frame = frame_at(run, step) if run.last >= 0 else None
    except InputError:
        pass  # a method that refuses its data leaves the points to be drawn
    picture = QPixmap(size * 2 * pixel_ratio)
    picture.setDevicePixelRatio(2 * pixel_ratio)
    picture.fill(theme.paper)
    width, height = size.width(), size.height()
    area = QRectF(0, 0, width, height)
    with QPainter(picture) as painter:
        if slide.picture:
            paint_picture(painter, QImage.fromData(slide.picture), area)
        elif slide.is_page:
            for k, share in enumerate((0.4, 0.7, 0.6, 0.7)):
                line = QRectF(0.15 * width, (0.2 + 0.17 * k) * height, share * width, 0.07 * height)
                painter.fillRect(line, theme.colour("faint" if k else "muted"))
        else:
            figure = thumbnail(scene, frame, WIDTH, WIDTH * height / width)
            paint_figure(painter, figure, area, theme.scaled(width / WIDTH))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # untinted
    return icon


def paint_picture(painter: QPainter, image: QImage, area: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(fitted(image.size(), area), image)


def fitted(size: QSize, area: QRectF) -> QRectF:
    """As large as fits, in the middle."""
    place = QRectF(QPointF(), QSizeF(size).scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(area.center())
    return place
