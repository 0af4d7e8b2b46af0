"""The last part of every card: what an exercise asks for."""

from collections.abc import Iterator

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.marks import Mark, Points, pairs
from lmgui.core.model import UNDECIDED, Model
from lmgui.core.model_card import ANSWER, PARTS, CardLine, Case, Fact, Statement, Table, Window
from lmgui.core.notation import spell, spell_latex
from lmgui.core.text import Label, Text, fill, show
from lmgui.methods.shared.card.equations import Pen, equations_of
from lmgui.methods.shared.card.marks import legend
from lmgui.methods.shared.card.symbols import is_apart, tidy
from lmgui.models.hinge import HingeModel
from lmgui.models.kernel import KernelModel
from lmgui.models.linear import on_canvas
from lmgui.models.matrix import MatrixModel
from lmgui.models.perceptron import DualPerceptronModel
from lmgui.models.voting import VotingModel
from lmgui.numerics.kernels import GaussianKernel

NUMBERS, NUMBERS_IN_FULL = 12, 100_000  # in one equation
ROWS, ROWS_IN_FULL = 20, 20_000
MOST_SHOWN_INPUTS = 3  # beside a support vector's α
PLAIN, LATEX = Pen(()), Pen((), is_latex=True)  # for what names no input

UNFINISHED = Text("This is the model at step {step}, not the end of training.")
STANDARDISED = Text("Of the standardised inputs. Copy writes it out in the data's own units")
UNCONVERGED = Text("Training did not converge. This is the model at step {step}.")


def say(case: Case) -> Statement:
    frame, said = case.frame, list[Label]()
    if not (frame.is_result and frame.outcome):
        said.append(UNFINISHED)
    elif frame.outcome.ending != "converged":
        said.append(UNCONVERGED)
    model = frame.model
    facts = [*_matrix(case, model)] if isinstance(model, MatrixModel) else [*_equations(case)]
    facts += [*_margin(case), *_prediction(case)]
    step = frame.index - (frame.current is not frame.steps[-1])
    return Statement(said, values={"step": step}, facts=facts, table=_multipliers(case))


def _equations(case: Case) -> Iterator[Fact]:
    frame, model = case.frame, case.frame.model
    problem, data = frame.problem, frame.problem.raw
    pens = Pen(data.input_names), Pen(data.input_names, is_latex=True)
    members: list[tuple[Label, Model]] = [("", model)]
    if isinstance(model, VotingModel):
        members = [(c.title, m) for c, m in zip(model.contests, model.members, strict=False)]
    is_written_out = case.in_full or (problem.scaling and data.X.shape[1] <= MOST_SHOWN_INPUTS)
    if isinstance(model, KernelModel) and not (_is_flat(model) or is_written_out):
        yield from _in_kernels(case, model)
        return
    is_curve = problem.method.regression
    most = (NUMBERS_IN_FULL if case.in_full else NUMBERS) // len(members) + 4
    for task, member in members:
        equations = equations_of(member, problem)
        for k, equation in enumerate(equations):
            text, latex = (equation.written(pen, most, is_curve) for pen in pens)
            if is_curve:
                t = [pen.name(data.target_label) for pen in pens]
                yield Fact(Text("Fit"), f"{t[0]} = {text}", f"{t[1]} = {latex}", is_main=True)
            elif len(equations) > 1:
                yield Fact(Text("Score of {name}", name=data.classes[k]), text, latex)
            else:
                label = task or _boundary_name(member, equation.weights, data.classes[1])
                at = [pen.number(frame.threshold) for pen in pens]
                yield Fact(label, f"{text} = {at[0]}", f"{latex} = {at[1]}", is_main=True)
        if len(members) == len(equations) == 1 and _is_flat(member):
            yield _weights(member, equations[0].weights, case.in_full)
        if not equations:
            yield Fact(Text("Boundary"), str(Text("It has too many terms to write out.")))


def _in_kernels(case: Case, model: KernelModel) -> Iterator[Fact]:
    """In brief: the table of support vectors has the terms."""
    pen, kernel = PLAIN, model.training.kernel
    terms = fill(
        "Σ {$lagrange}{n} {$target:each} {$kernel}({$input:each}, {$input})",
        {"n": {"n": "ₙ", "i": "ᵢ"}[spell("index")]},
    )
    label = _boundary_name(model, np.append(0, model.alpha), case.data.classes[1])
    score = pen.sum([(1, terms), (model.bias, "")])
    yield Fact(label, f"{score} = {pen.number(case.frame.threshold)}", is_main=True)
    if isinstance(kernel, GaussianKernel):
        formula = "exp(−‖{$input} − {$other_input}‖² / (2 × " + pen.number(kernel.sigma) + "²))"
    else:
        formula = pen.power("({$input}·{$other_input} + 1)", case.params.degree)
    units = STANDARDISED if case.frame.problem.scaling else ""
    yield Fact(units, fill("{$kernel}({$input}, {$other_input}) = " + formula, {}))


def _is_flat(model: Model) -> bool:
    return model.hyperplane() is not None


def _boundary_name(model: Model, weights: Array, positive: str) -> Text:
    if not weights[1:].any():
        return Text("No boundary: the score is the same everywhere")
    if _is_flat(model):
        return Text("Hyperplane, with {name} on its positive side", name=positive)
    return Text("Boundary, with {name} on its positive side", name=positive)


def _weights(model: Model, weights: Array, in_full: bool) -> Fact:
    """As the book would list them."""
    is_svm = isinstance(model, KernelModel | HingeModel)
    named = {"weights": weights}
    if is_svm or is_apart():
        named = {"normal": weights[1:], "svm_bias" if is_svm else "bias": weights[0]}
    text = [f"{spell(role)} = {_listed(v, PLAIN, in_full)}" for role, v in named.items()]
    latex = [f"${role} = {_listed(v, LATEX, in_full)}" for role, v in named.items()]
    return Fact("", ",  ".join(text), spell_latex(r", \quad ".join(latex)))


def _listed(values: Array, pen: Pen, in_full: bool) -> str:
    if values.ndim == 0:
        return pen.number(float(values))
    shown = [pen.number(value) for value in (values if in_full or len(values) < 8 else values[:4])]
    rest = [r"\ldots" if pen.is_latex else "…"] * (len(shown) < len(values))
    return f"({', '.join(shown + rest)})"


def _matrix(case: Case, model: MatrixModel) -> Iterator[Fact]:
    trace = fill("tr({$matrix}ᵀ{$image})", {}), spell_latex(r"\mathrm{tr}($matrix^T $image)")
    text, latex = (
        f"{pen.sum([(1, product), (model.b, '')])} = {pen.number(case.frame.threshold)}"
        for pen, product in zip((PLAIN, LATEX), trace, strict=True)
    )
    label = _boundary_name(model, np.append(0, model.W), case.data.classes[1])
    yield Fact(label, text, latex, is_main=True)
    σ = model.singular_values[: model.rank]
    words = Text("rank {rank}, with singular values {values}", rank=len(σ), values=σ)
    yield Fact(spell("matrix"), str(words))
    if case.in_full and model.W.size <= NUMBERS_IN_FULL:
        rows = [spell("matrix") + " =", *(_listed(row, PLAIN, True) for row in model.W)]
        cells = r" \\ ".join(" & ".join(map(LATEX.number, row)) for row in model.W)
        columns = f"*{{{model.W.shape[1]}}}{{r}}"
        array = rf"\left(\begin{{array}}{{{columns}}} {cells} \end{{array}}\right)"
        yield Fact("", "\n".join(rows), spell_latex("$matrix = ") + array)


def _margin(case: Case) -> Iterator[Fact]:
    frame, model = case.frame, case.frame.model
    scaling, plane = frame.problem.scaling, model.hyperplane()
    if isinstance(model, MatrixModel):
        plane = model.W.ravel(), model.b
    if plane:
        length = np.hypot.reduce(plane[0] / (scaling.spread if scaling else 1), initial=0)
    else:
        length = model.length if isinstance(model, KernelModel) else 0
    if not length:
        return
    if isinstance(model, KernelModel | HingeModel | MatrixModel):
        label = Text("Margin") if plane else Text("Margin, in the kernel's feature space")
        words = Text("1/‖{$normal}‖ = {half}, so the band is {width} wide")
        latex = spell_latex(r"1/\|$normal\| = ") + LATEX.number(1 / length)
        yield Fact(label, str(words.filled(half=1 / length, width=2 / length)), latex)
    elif frame.data.classes:
        margins = frame.data.signs * (frame.scores - frame.threshold)
        if margins[n := int(margins.argmin())] > 0:
            words = Text("{distance}, the distance to point {n}", distance=margins[n] / length)
            yield Fact(Text("Margin"), str(words.filled(n=n + 1)))


def _multipliers(case: Case) -> Table | None:
    model, raw = case.model, case.frame.problem.raw
    if not isinstance(model, KernelModel | MatrixModel | DualPerceptronModel):
        return None
    if model.alpha is None or not len(support := np.flatnonzero(model.alpha > 0)):
        return None
    has_place = not raw.is_images and (case.in_full or raw.X.shape[1] <= MOST_SHOWN_INPUTS)
    most = min(ROWS_IN_FULL, NUMBERS_IN_FULL // raw.X[0].size if has_place else ROWS_IN_FULL)
    rows = []
    for n in support[: most if case.in_full else ROWS]:
        place = [_listed(raw.X[case.number(n) - 1], PLAIN, True)] if has_place else []
        sign = "+1" if case.data.signs[n] > 0 else "−1"
        rows.append([case.number(n), *place, sign, model.alpha[n]])
    is_svm = not isinstance(model, DualPerceptronModel)
    title = Text("Support vectors: {count}") if is_svm else Text("Points that were used: {count}")
    title = title.filled(count=len(support))
    if case.task:
        title = Text("{task}. {title}", task=case.task, title=title)
    if case.frame.problem.scaling:
        title = Text("{title} (the multipliers are those of the standardised inputs)", title=title)
    alpha = "{$lagrange}" if is_svm else "{$multiplier}"
    columns = ["{$index}", *["{$input}"] * has_place, "{$target}", alpha]
    return Table(columns, rows, len(support), title)


def _typed(case: Case) -> Array | None:
    """The place to predict at, as the model expects it."""
    data, point = case.frame.data, case.options.point
    if data.is_images:
        return None if case.chosen is None else data.X[case.chosen][None]
    if len(point) != data.X.shape[1]:
        return None
    return case.frame.problem.to_solver(np.array([point]))


def _prediction(case: Case) -> Iterator[Fact]:
    frame, point = case.frame, case.options.point
    data, model = frame.data, frame.model
    if (X := _typed(case)) is None:
        if point and not data.is_images:
            words = Text("Type one number for each of {names}.", names=data.input_names)
            yield Fact(Text("Prediction"), str(words))
        return
    if data.is_images:
        label = Text("Prediction for image {n}", n=case.number(case.sample()))
    else:
        label = Text("Prediction at {point}", point=point if len(point) != 1 else point[0])
    scores = model.scores(X)
    if not np.isfinite(scores).all():
        yield Fact(label, str(Text("The point is too far away for its score to be computed.")))
    elif frame.problem.method.regression:
        target = data.target_label
        text, latex = (f"{pen.name(target)} = {pen.number(scores[0])}" for pen in (PLAIN, LATEX))
        yield Fact(label, text, latex, is_main=True)
    else:
        scores = tidy(scores, np.abs(frame.scores).max()) if scores.ndim == 1 else scores
        k = int(frame.decide(scores)[0])
        taken = Text("undecided") if k == UNDECIDED else Text("class {name}", name=data.classes[k])
        said: list[Label] = [taken, Text("score {score}", score=scores[0])]
        if (chances := model.probabilities(scores)) is not None:
            k = 1 if scores.ndim == 1 else k
            said.append(f"P({data.classes[k]}) = {show(chances[0, k])}")
        yield Fact(label, " · ".join(map(show, said)))


def draw(case: Case, window: Window) -> list[Mark]:
    if (X := _typed(case)) is None:
        return []
    model, xy = case.frame.model, on_canvas(X)
    if window.on_s_curve and (chances := model.probabilities(model.scores(X))) is not None:
        xy = pairs(X[:, 0], chances[:, 1])
    elif case.frame.problem.method.regression:
        xy = pairs(X[:, 0], model.scores(X))
    return [Points(xy, "star", 17, ink="accent", layer=legend("typed", Text("your point")))]


ANSWER_LINE = CardLine(ANSWER, PARTS[ANSWER], say, draw, options=("point",))
