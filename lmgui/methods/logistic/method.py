"""Logistic regression, as the app offers it."""

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.method import Method
from lmgui.core.params import parameters
from lmgui.core.symbols import CLASS_NUMBER, OTHER_CLASS, PROBABILITY, symbol
from lmgui.core.text import Text
from lmgui.core.trace import Event, is_set
from lmgui.methods.logistic import narration
from lmgui.methods.logistic.card import DESCENT_CARD, NEWTON_CARD
from lmgui.methods.logistic.params import Logistic, LogisticDescentParams, NewtonParams
from lmgui.methods.logistic.solver import LogisticDescent, Newton
from lmgui.methods.shared.descent_narration import DESCENT_SYMBOLS
from lmgui.methods.shared.events import MISTAKE_EVENTS, OBJECTIVE_RISES
from lmgui.methods.shared.linear_classifier import LinearClassifier
from lmgui.methods.shared.linear_params import Ridge, resume
from lmgui.methods.shared.optimum import optimum_by
from lmgui.panels.lift import LIFT
from lmgui.panels.losses import losses_panel
from lmgui.panels.sample_weights import IRLS
from lmgui.panels.terms import TERMS
from lmgui.panels.weight_space import weight_space
from lmgui.panels.weights import WEIGHTS

MOST_WORK = 20_000_000  # products in one Hessian, while a panel waits
CAST = {"prediction": "chance", "function": "log_odds"}
SYMBOLS = (
    *(CLASS_NUMBER, OTHER_CLASS, PROBABILITY),
    symbol("P", Text("A probability, given what follows the bar."), "shading"),
    symbol("Y", Text("The class: 1 for the positive one, and 0 for the other.")),
)


def optimum(data: Dataset, p: Logistic) -> Array | None:
    """Where any way of training must end, if the optimum is finite and quick to find."""
    if len(data) * (p.basis_size(data) * (len(data.classes) - 1)) ** 2 > MOST_WORK:
        return None
    return optimum_by(LOGISTIC_NEWTON, data, {name: getattr(p, name) for name in parameters(Ridge)})


LOGISTIC_GD = LinearClassifier(
    "logistic-gd",
    Text("Logistic, descent"),
    Text("Learns class probabilities, a small step downhill at a time."),
    LogisticDescentParams,
    LogisticDescent,
    narration.DESCENT,
    has_mean_cost=True,
    is_logistic=True,
    warm_start=LogisticDescent.warm,
    resume=resume,
    card=DESCENT_CARD,
    panels=(weight_space(optimum), losses_panel("logistic"), WEIGHTS, LIFT, TERMS),
    events=(*MISTAKE_EVENTS, OBJECTIVE_RISES),
    cast=CAST,
    symbols=(*SYMBOLS, *DESCENT_SYMBOLS),
)

LOGISTIC_NEWTON: Method[NewtonParams] = LinearClassifier(
    "logistic-newton",
    Text("Logistic, Newton"),
    Text("Learns class probabilities in a few steps, each a weighted least-squares fit."),
    NewtonParams,
    Newton,
    narration.NEWTON,
    has_mean_cost=True,
    is_logistic=True,
    resume=resume,
    card=NEWTON_CARD,
    panels=(
        weight_space(optimum, newton=True),
        IRLS,
        losses_panel("logistic"),
        WEIGHTS,
        LIFT,
        TERMS,
    ),
    events=(*MISTAKE_EVENTS, Event("halved", Text("a step is halved"), "halvings", is_set)),
    labels={"halvings": Text("halvings")},
    cast=CAST,
    symbols=(
        *(*SYMBOLS, "hessian", "variances", "response", "identity"),
        symbol("s", Text("The step: Newton's at first, then half as long each time."), "ghost"),
    ),
)
