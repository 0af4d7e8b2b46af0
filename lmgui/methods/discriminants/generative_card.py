"""The Gaussian generative classifier's model card (Bishop 4.2)."""

import numpy as np

from lmgui.core.marks import Line, Mark, segments
from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement, Table, Window
from lmgui.core.text import Text
from lmgui.methods.discriminants.distance_card import DISTANCE_LINES
from lmgui.methods.shared.card import marks as m
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE
from lmgui.models.gaussian import GaussianModel
from lmgui.models.linear import on_canvas
from lmgui.numerics.cross_entropy import softmax


def _model(case: Case) -> GaussianModel:
    assert isinstance(case.model, GaussianModel)
    return case.model


def _is_shared(case: Case) -> bool:
    return bool(case.params.covariance == "shared")


def _density(case: Case, x: str = "$input") -> str:
    covariance = "$covariance" if _is_shared(case) else "$covariance_k"
    return rf"\mathcal{{N}}({x} \mid $centre_k, {covariance})"


def _example(case: Case) -> int:
    """Unless one is chosen, the point whose class is least certain."""
    return case.sample(case.model.confidence(case.scores).argmin())


def model(case: Case) -> Statement:
    sentence = Text("Each class k has a prior probability and a Gaussian density for its inputs.")
    rule = rf"p($class_k) = $prior_k, \quad p($input \mid $class_k) = {_density(case)}"
    rows = list(zip(case.data.classes, _model(case).priors, _model(case).raw_means, strict=True))
    table = Table([Text("class"), "{$prior}", "{$centre}"], rows, len(rows))
    return Statement(sentence, rule, table=table)


def objective(case: Case) -> Statement:
    sentence = Text(
        "Training maximises the likelihood of the points together with their classes, by "
        "minimising minus its logarithm."
    )
    rule = (
        rf"-\ln p = -\sum_k \sum_{{$index \in $class_k}} \ln [$prior_k \, "
        rf"{_density(case, '$input:each')}]"
    )
    costs = -_model(case).log_joint(case.data.X)[np.arange(len(case.data)), case.data.y]
    values = {"terms": s.added(costs), "total": costs.sum()}
    return Statement(sentence, rule, ["−ln p = {terms} = {total}"], values)


def estimates(case: Case) -> Statement:
    sentence = Text(
        "The likeliest prior is a class's share of the points, and the likeliest centre is their "
        "mean. The covariance is the mean scatter round the centres. The model now has:"
    )
    rule = (
        r"$prior_k = \frac{$count_k}{$count}, \quad "
        r"$centre_k = \frac{1}{$count_k} \sum_{$index \in $class_k} $input:each"
    )
    name = "{$covariance}" if _is_shared(case) else "{$covariance}₁"
    matrices = {name: _model(case).report()["covariances"][0]}
    return Statement(sentence, rule, matrices=matrices, table=model(case).table)


def bayes(case: Case) -> Statement:
    sentence = Text(
        "Bayes' theorem: weigh each class's density at a point by its prior, and divide by the "
        "sum. The class with the largest posterior wins. For point {i}:"
    )
    rule = (
        r"p($class_k \mid $input) = \frac{p($input \mid $class_k) \, $prior_k}"
        r"{\sum_j p($input \mid $class_j) \, $prior_j}"
    )
    n, priors = _example(case), _model(case).priors
    joint = _model(case).log_joint(case.data.X[n : n + 1])
    densities, posteriors = np.exp(joint[0]) / priors, softmax(joint, axis=1)[0]
    rows = list(zip(case.data.classes, densities, priors, posteriors, strict=True))
    columns = [Text("class"), Text("density"), Text("prior"), Text("posterior")]
    table = Table(columns, rows, len(rows))
    return Statement(sentence, rule, values={"i": case.number(n)}, table=table)


def log_odds(case: Case) -> Statement:
    sentence = Text(
        "With one covariance for all, the quadratic terms of two classes' log densities cancel. "
        "Their log odds are linear in the input, so the boundary between them is a hyperplane."
    )
    rule = (
        rf"\ln \frac{{p($class_2 \mid $input)}}{{p($class_1 \mid $input)}} = "
        rf"{s.dot('$normal', '$input')} + $offset"
        "\n"
        r"$normal = $covariance^{-1} ($centre_2 - $centre_1)"
    )
    report = _model(case).report()
    w, b = report["w"], report["b"]
    values = {"w": w, "b": b} if w.ndim == 1 else {"w": w[1] - w[0], "b": b[1] - b[0]}
    return Statement(sentence, rule, ["{$normal} = {w}", "{$offset} = {b}"], values)


def quadratic(case: Case) -> Statement:
    sentence = Text(
        "Each class has its own covariance, so the quadratic terms need not cancel, and the "
        "boundary can curve. Up to a shared constant, the log posteriors of point {i} are:"
    )
    rule = (
        r"$activation_k = \ln $prior_k - \frac{1}{2} \ln |$covariance_k|"
        "\n"
        r"- \frac{1}{2} ($input - $centre_k)^T $covariance_k^{-1} ($input - $centre_k)"
    )
    n = _example(case)
    constant = case.data.X.shape[1] / 2 * np.log(2 * np.pi)
    a = _model(case).log_joint(case.data.X[n : n + 1])[0] + constant
    return Statement(sentence, rule, ["{$activation} = {a}"], {"i": case.number(n), "a": a})


def draw_example(case: Case, window: Window) -> list[Mark]:
    n, means = _example(case), on_canvas(_model(case).raw_means)
    x = np.broadcast_to(on_canvas(case.data.X[n : n + 1]), means.shape)
    return [Line(segments(x, means), 1.4, "dashed", ink="accent"), m.rings(case, [n])]


GENERATIVE_CARD = (
    CardLine(MODEL, PARTS[MODEL], model),
    CardLine(OBJECTIVE, PARTS[OBJECTIVE], objective),
    CardLine("estimates", Text("Maximum likelihood"), estimates),
    CardLine("bayes", Text("Bayes' theorem"), bayes, draw_example),
    CardLine("log-odds", Text("The log odds"), log_odds, applies=_is_shared),
    CardLine(
        "log-odds",
        Text("The log odds"),
        quadratic,
        draw_example,
        applies=lambda case: not _is_shared(case),
    ),
    *DISTANCE_LINES,
    ANSWER_LINE,
)
