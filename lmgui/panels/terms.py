"""A gradient opened into its terms, a row for each point, so that it can be checked by hand."""

import numpy as np

from lmgui.core.figure import Sheet
from lmgui.core.frame import Frame
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Text, subscript
from lmgui.models.voting import VotingModel

MOST_COLUMNS = 4  # more weights than this share one


def _draw(frame: Frame, look: Look) -> Sheet:
    steps = frame.steps if frame.run.record else ()
    if (make := next(filter(None, (step.narration.terms for step in steps)), None)) is None:
        return Sheet([""], 0, lambda n: (), caption=Text("This step has no gradient."))
    terms, label = make(), frame.problem.method.label
    samples, error_name = terms.samples, terms.error_name
    if isinstance(team := frame.steps[-1].model, VotingModel):
        samples = team.contests[len(team.members) - 1].rows[samples]
    is_spread = terms.errors.ndim == 1 and len(terms.penalty) <= MOST_COLUMNS
    names = [label("w" + subscript(j) if j else "b") for j in range(len(terms.penalty))]
    columns = [Text("for {name}", name=name) for name in names] if is_spread else [Text("term")]

    def row(k: int) -> list[object]:
        n, error = int(samples[k]), terms.errors[k]
        term = np.outer(error, terms.features[k]).ravel()
        return [n + 1, error, *(term.tolist() if is_spread else [term])]

    total = (terms.errors.T @ terms.features).ravel()
    caption = Text("Each is the second column times (1, features). Their sum is {total}.")
    caption = caption.filled(total=total)
    if terms.penalty.any():
        caption = Text("{said} The penalty adds {penalty}.", said=caption, penalty=terms.penalty)
    if terms.divisor > 1:
        values = {"count": terms.divisor, "mean": (total + terms.penalty) / terms.divisor}
        caption = Text("{said} Divided by {count}: {mean}.", said=caption, **values)
    return Sheet(
        [Text("point"), error_name.filled(cast=frame.problem.cast), *columns],
        len(samples),
        row,
        caption=caption,
        of_samples=np.array_equal(samples, np.arange(len(frame.data))),
    )


TERMS = Panel(
    "terms",
    Text("Gradient terms"),
    Text("What each point adds to this step's gradient."),
    _draw,
    is_table=True,
)
