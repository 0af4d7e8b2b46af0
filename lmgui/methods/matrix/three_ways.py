"""The vectorised SVM, the bilinear SVM and SMM side by side, on the same images and the same C."""

from collections.abc import Iterator
from dataclasses import dataclass

from lmgui.core.figure import Figure
from lmgui.core.frame import Frame
from lmgui.core.outcome import Ending, InputError
from lmgui.core.panel import Look, Panel, PanelJob
from lmgui.core.problem import Problem
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.methods.matrix.method import BILINEAR_SVM, SMM
from lmgui.methods.matrix.params import BilinearParams, SmmParams
from lmgui.methods.svm.method import SVM
from lmgui.methods.svm.params import SvmParams
from lmgui.models.matrix import MatrixModel
from lmgui.panels.images.board import LINE, Board, Rect, has_matrix
from lmgui.panels.judging.fitting import SLICE

# Each with its short title, and the settings that it takes from the scene if the scene has them.
WAYS = (
    (SVM, Text("Vectorised"), ("C",)),
    (BILINEAR_SVM, Text("Bilinear"), ("C", "rank")),
    (SMM, Text("SMM"), ("C", "tau")),
)
UNDER = 3 * LINE + 8  # the room for the numbers under a picture


@dataclass(frozen=True)
class Finding:
    model: MatrixModel | None = None  # None if the method cannot train on this data
    accuracy: float = 0.0
    has_converged: bool = False


def train_all(problem: Problem) -> Iterator[tuple[float, tuple[Finding, ...]]]:
    found: tuple[Finding, ...] = ()
    data = problem.raw
    for method, _, shared in WAYS:
        settings = {name: value for name, value in problem.settings.items() if name in shared}
        try:
            run = Run(Problem(method, data, settings), record=False)
        except InputError:
            found += (Finding(),)
            continue
        while not run.advance(SLICE):
            yield len(found) / len(WAYS), found
        model = run.result.model if run.result else None
        if isinstance(model, MatrixModel) and run.outcome:
            has_converged = run.outcome.ending == Ending.CONVERGED
            found += (Finding(model, model.accuracy(data.held_out or data), has_converged),)
        else:
            found += (Finding(),)
    yield 1.0, found


def draw(frame: Frame, look: Look) -> Figure:
    board = Board.filling(look.width, look.height, lines=2)
    found: tuple[Finding, ...] = look.findings or ()
    cells = board.rect.cells(1, len(WAYS))
    rects = [cell.inset(4, LINE, 4, UNDER).fitting(frame.data.X.shape[1:]) for cell in cells]
    drop = max(board.rect.height - rects[0].bottom - UNDER, 0) / 2
    for k, (_, title, _) in enumerate(WAYS):
        rect = rects[k].inset(0, drop, 0, -drop)
        board.heading(rect, title, "ink", bold=True)
        board.frame(rect, "faint")
        if k < len(found):
            _draw_finding(board, rect, found[k])
    if held_out := frame.data.held_out:
        assert isinstance(frame.params, SvmParams | BilinearParams | SmmParams)
        caption = Text("Accuracy on the same {count} held-out images, with C = {C}.")
        return Figure([board.plot()], caption.filled(count=len(held_out), C=frame.params.C))
    caption = Text("Accuracy on the training images. Hold some out for a fair comparison.")
    return Figure([board.plot()], caption)


def _draw_finding(board: Board, rect: Rect, finding: Finding) -> None:
    model, x, y = finding.model, rect.middle, rect.bottom + 3
    if model is None:
        board.write(x, y, Text("cannot train"), "s", "bad")
        return
    board.weights(rect, model.W)
    if finding.has_converged:
        board.write(x, y, Text("rank {rank}", rank=model.rank), "s")
    else:
        board.write(x, y, Text("not converged"), "s", "bad")
    width = max(rect.width, 80)
    board.meter(Rect(x - width / 2, y + LINE + 3, width, 10), finding.accuracy, "second")
    percent = Text("{percent:.1f}%", percent=finding.accuracy)
    board.write(x, y + 2 * LINE - 2, percent, "s", "second", bold=True)


THREE_WAYS = Panel(
    "three-ways",
    Text("Three ways"),
    Text("The vectorised SVM, the bilinear SVM and SMM, trained on these same images."),
    draw,
    has_matrix,
    job=PanelJob(
        train_all, ignores=("rho", "tol", "max_steps", "start", "seed", "pairs", "first_pairs")
    ),
)
