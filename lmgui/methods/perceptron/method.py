"""The perceptron, as the app offers it."""

from lmgui.core.text import Text
from lmgui.core.trace import NO_MISTAKES, Event, is_set
from lmgui.methods.perceptron.card import PERCEPTRON_CARD
from lmgui.methods.perceptron.narration import SCRIPT
from lmgui.methods.perceptron.params import PerceptronParams
from lmgui.methods.perceptron.solver import DualPerceptron, Perceptron
from lmgui.methods.perceptron.symbols import SYMBOLS
from lmgui.methods.shared.linear_classifier import LinearClassifier
from lmgui.methods.shared.linear_params import resume
from lmgui.panels.lift import LIFT
from lmgui.panels.losses import losses_panel
from lmgui.panels.sample_weights import PERCEPTRON_ALPHA, PERCEPTRON_GRAM
from lmgui.panels.weight_space import weight_space
from lmgui.panels.weights import WEIGHTS

PERCEPTRON = LinearClassifier(
    "perceptron",
    Text("Perceptron"),
    Text("Turns the boundary towards one mistake at a time, until none is left."),
    PerceptronParams,
    lambda data, p: (DualPerceptron if p.form == "dual" else Perceptron)(data, p),
    SCRIPT,
    resume=resume,
    card=PERCEPTRON_CARD,
    panels=(
        PERCEPTRON_ALPHA,
        PERCEPTRON_GRAM,
        weight_space(),
        losses_panel("perceptron"),
        WEIGHTS,
        LIFT,
    ),
    events=(Event("mistake", Text("the next mistake"), "mistakes", is_set), NO_MISTAKES),
    symbols=SYMBOLS,
)
