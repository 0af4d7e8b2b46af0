"""The matrix classifiers' model cards: what rank means, and how each method keeps it low."""

import numpy as np

from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement
from lmgui.core.text import Label, Text
from lmgui.methods.matrix import card_pictures as pictures
from lmgui.methods.matrix.arithmetic import total_slack
from lmgui.methods.matrix.card_pictures import matrix_model
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE

TRACE = r"\mathrm{tr}($matrix^T $image)"
NUCLEAR = r"\|$matrix\|_*"
ZERO = Text("Here {$matrix} is zero, so its rank is 0.")


def model(case: Case) -> Statement:
    sentence = Text(
        "{$matrix} holds a weight for each pixel. The class is the sign of the score: +1 for "
        "{name}, and −1 for {other}."
    )
    W, (other, name) = matrix_model(case), case.data.classes
    p, q = W.W.shape
    values = {"name": name, "other": other, "p": p, "q": q, "rank": W.rank, "b": W.b}
    working: list[Label] = [Text("{$matrix} is {p} × {q}, of rank {rank}"), "{$svm_bias} = {b}"]
    return Statement(sentence, f"$svm_score($image) = {TRACE} + $svm_bias", working, values)


def objective(case: Case) -> Statement:
    W, τ = matrix_model(case), getattr(case.params, "tau", None)
    σ, slack = W.singular_values, total_slack(case.scores, case.data.signs)
    values = {"square": σ @ σ, "tau": τ, "nuclear": σ.sum(), "C": W.C, "slack": slack}
    values["P"] = σ @ σ / 2 + (τ or 0) * σ.sum() + W.C * slack
    rule = r"$primal = \frac{1}{2} \mathrm{tr}($matrix^T $matrix)"
    loss = rf" + $slack_penalty {s.SUM}$slack_{{$index}}"
    hinge = "\n" r"$slack_{$index} = \max(0, \, 1 - $target:each $svm_score($image:each))"
    if τ is None:
        sentence = Text(
            "Training minimises the soft-margin SVM's objective, among the matrices of rank "
            "{rank} or less."
        )
        working = ["{$primal} = {square} / 2 + {C} × {slack} = {P}"]
        values["rank"] = case.params.rank
        return Statement(sentence, rule + loss + hinge, working, values)
    sentence = Text(
        "Training minimises the soft-margin SVM's objective plus {$nuclear_weight} times the "
        "nuclear norm of {$matrix}, which favours a low rank."
    )
    working = ["{$primal} = {square} / 2 + {tau} × {nuclear} + {C} × {slack} = {P}"]
    return Statement(sentence, f"{rule} + $nuclear_weight {NUCLEAR}{loss}{hinge}", working, values)


def trace(case: Case) -> Statement:
    sentence = Text(
        "The trace multiplies each pixel by its weight and adds them up, just as if both were "
        "unrolled into vectors. So far, nothing knows which pixels share a row or a column."
    )
    rule = rf"{TRACE} = \sum_{{j, k}} $matrix_{{jk}} $image_{{jk}} = {s.dot('$normal', '$input')}"
    n, W = pictures.example(case), matrix_model(case)
    products = (W.W * case.data.X[n]).ravel()
    terms = s.added(products[products != 0])
    values = {"i": case.number(n), "terms": terms, "total": products.sum()}
    working = [
        "tr({$matrix}ᵀ{$image:i}) = {terms} = {total}",
        "{$svm_score}({$image:i}) = {total} + {b:p} = {f}",
    ]
    return Statement(sentence, rule, working, {**values, "b": W.b, "f": case.scores[n]})


def rank(case: Case) -> Statement:
    sentence = Text(
        "A column times a row is a matrix of rank one: one pattern down the image, repeated "
        "across it at different strengths. The rank is the fewest of these that add up to "
        "{$matrix}, and the singular values {$singular_value} are their sizes."
    )
    rule = r"$matrix = \sum_k $singular_value_k \, $left_vector_k $right_vector_k^T"
    W = matrix_model(case)
    if not W.rank:
        return Statement([sentence, ZERO], rule)
    σ, k = W.singular_values[: W.rank], pictures.component(case)
    working: list[Label] = [
        Text("Rank {rank}, of at most {most}"),
        "{$singular_value} = {σ}",
        Text("Component {k} holds {share:.3g}% of ‖{$matrix}‖²"),
    ]
    values = {"rank": W.rank, "most": min(W.W.shape), "σ": σ, "k": k + 1}
    return Statement(sentence, rule, working, {**values, "share": 100 * σ[k] ** 2 / (σ @ σ)})


def factors(case: Case) -> Statement:
    sentence = Text(
        "Put the columns side by side, and the rows one above another: a matrix of low rank is "
        "the product of two thin ones. If they are thin enough, there are far fewer "
        "numbers to learn."
    )
    left, right = pictures.factors_of(case)
    p, q, r = len(left), len(right), left.shape[1]
    working = [
        Text("Numbers in {$matrix} = {p} × {q} = {whole}"),
        Text("Numbers in its factors = ({p} + {q}) × {r} = {thin}"),
    ]
    values = {"p": p, "q": q, "r": r, "whole": p * q, "thin": (p + q) * r}
    return Statement(sentence, "$matrix = $left_factor {$right_factor}^T", working, values)


def alternation(case: Case) -> Statement:
    sentence = Text(
        "With one factor fixed, the score is linear in the other, so finding it is an ordinary "
        "SVM on smaller images. The factors take turns. The whole problem is not convex."
    )
    rule = rf"{TRACE} = \mathrm{{tr}}({{$left_factor}}^T \, $image $right_factor)"
    (left, right), n = pictures.factors_of(case), pictures.example(case)
    working: list[Label] = [
        Text("{$image}{$right_factor} is {p} × {r}"),
        "tr({$left_factor}ᵀ{$image:i}{$right_factor}) = {total}",
    ]
    total = np.sum(left * (case.data.X[n] @ right))
    values = {"p": len(left), "r": left.shape[1], "i": case.number(n), "total": total}
    return Statement(sentence, rule, working, values)


def nuclear_norm(case: Case) -> Statement:
    said: list[Label] = [
        Text(
            "The rank counts the singular values that are not zero. A count jumps, and is not "
            "convex. The nuclear norm adds them up instead: while none is above 1, it is the "
            "largest convex function that never exceeds the rank."
        )
    ]
    rule = (
        rf"{NUCLEAR} = \sum_k $singular_value_k"
        "\n"
        rf"{NUCLEAR} / $singular_value_1 \leq \mathrm{{rank}} \, $matrix"
    )
    W = matrix_model(case)
    if not hasattr(case.params, "tau"):
        said.append(
            Text("The support matrix machine penalises it, where this method fixes the rank.")
        )
    if not W.rank:
        return Statement([*said, ZERO], rule)
    σ = W.singular_values[: W.rank]
    working: list[Label] = [
        "‖{$matrix}‖⁎ = {terms} = {total}" if W.rank > 1 else "‖{$matrix}‖⁎ = {total}",
        "‖{$matrix}‖⁎/{$singular_value}₁ = {total} / {top} = {ratio}",
        Text("Rank {rank}, of at most {most}"),
    ]
    values = {"terms": s.added(σ), "total": σ.sum(), "top": σ[0], "ratio": σ.sum() / σ[0]}
    return Statement(said, rule, working, {**values, "rank": W.rank, "most": min(W.W.shape)})


def shrinking(case: Case) -> Statement:
    sentence = Text(
        "An SVM's weights would be {$support_sum}, the weighted sum of the support matrices. At "
        "the optimum, the nuclear norm takes {$nuclear_weight} off each of its singular values, "
        "stopping at 0. The small ones vanish, and the rank falls."
    )
    rule = (
        f"$support_sum = {s.SUM}$lagrange_{{$index}} $target:each $image:each\n"
        r"$singular_value_k($matrix) = \max(0, \, $singular_value_k($support_sum) - "
        r"$nuclear_weight)"
    )
    σ, τ = pictures.support_spectrum(case), case.params.tau
    working: list[Label] = [
        Text("The largest = max(0, {top} − {tau}) = {shrunk}"),
        Text("Above {$nuclear_weight}: {kept} of {count}"),
    ]
    values = {"top": σ[0], "tau": τ, "shrunk": max(σ[0] - τ, 0), "count": len(σ)}
    return Statement(sentence, rule, working, {**values, "kept": int(np.sum(σ > τ + 1e-8 * σ[0]))})


_OPENING = (
    CardLine(MODEL, PARTS[MODEL], model),
    CardLine(OBJECTIVE, PARTS[OBJECTIVE], objective),
    CardLine("trace", Text("The trace is an inner product"), trace, picture=pictures.trace),
    CardLine("rank", Text("Rank"), rank, picture=pictures.rank_one, options=("component",)),
    CardLine("factors", Text("Two thin factors"), factors, picture=pictures.factors),
)
_NUCLEAR = CardLine(
    "nuclear-norm", Text("The nuclear norm"), nuclear_norm, picture=pictures.stand_in
)
BILINEAR_CARD = (
    *_OPENING,
    CardLine("alternation", Text("One factor at a time"), alternation, picture=pictures.factors),
    _NUCLEAR,
    ANSWER_LINE,
)
SMM_CARD = (
    *_OPENING,
    _NUCLEAR,
    CardLine("shrinking", Text("Shrinking"), shrinking, picture=pictures.shrinking),
    ANSWER_LINE,
)
