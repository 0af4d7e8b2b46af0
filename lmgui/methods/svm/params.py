"""The support vector machine's parameters, its limits, and the problem that they pose."""

import math
from dataclasses import dataclass

import numpy as np

from lmgui.core.common_params import OnPoints, random_seed, step_limit, tolerance
from lmgui.core.dataset import Dataset
from lmgui.core.outcome import InputError, Remedy
from lmgui.core.params import AUTO, choice, flag, integer, number, vector
from lmgui.core.text import Label, Text
from lmgui.core.trace import Trace
from lmgui.methods.shared.multiclass import PairwiseClasses
from lmgui.models.kernel import Training
from lmgui.numerics.kernels import GaussianKernel, Kernel, LinearKernel, PolynomialKernel

MOST_POINTS = 50_000
MOST_C = 1e12
OPENING = 1000  # steps of plain SMO, before any leap
MOST_FEATURES = 500  # of a polynomial kernel whose separability must be decided
FAR_OFF = 1000  # times the data's own extent
SIGMAS = (1e-150, 1e150)  # beyond these, σ² is not a number
SOFTEN = Remedy(Text("Use a soft margin"), {"margin": "soft"})


def _auto_sigma(p: "SvmParams", data: Dataset) -> float:
    """2σ² is the sum of the inputs' variances."""
    inputs = np.subtract(data.X, data.X[0], order="F")  # NumPy sums whole columns far faster
    spread = math.sqrt(float(inputs.var(axis=0).sum()) / 2)
    return min(max(spread, SIGMAS[0]), SIGMAS[1]) if spread > 0 else 1.0


def _sigma_slider(p: "SvmParams", data: Dataset) -> tuple[float, float]:
    """In powers of ten, so that it holds still while points are edited."""
    if not len(data):
        typical = 1.0
    else:
        sigma = math.sqrt(data.X.shape[1] / 2) if p.standardize else _auto_sigma(p, data)
        typical = 10.0 ** round(math.log10(sigma))
    return typical / 50, typical * 20


def _gamma(p: "SvmParams") -> Label:
    """Spelt as LIBSVM's setting is, since on the cards γ is the margin."""
    return "" if isinstance(p.sigma, str) else Text("gamma = {gamma}", gamma=0.5 / p.sigma**2)


@dataclass(frozen=True, kw_only=True)
class _Own:
    margin: str = choice(
        Text("Margin"),
        Text("A soft margin lets points into the band at a price. A hard one lets none in."),
        "soft",
        {"soft": Text("Soft"), "hard": Text("Hard")},
    )
    C: float = number(
        Text("Penalty C"),
        Text("The price of a point inside the band. A larger C never widens the band."),
        1,
        1e-9,
        MOST_C,
        slider=(0.01, 1000),
        log=True,
        when=lambda p, data: p.margin == "soft",
    )
    kernel: str = choice(
        Text("Kernel"),
        Text("How alike two points count as. It decides which shapes the boundary can take."),
        "linear",
        {"linear": Text("Linear"), "polynomial": Text("Polynomial"), "gaussian": Text("Gaussian")},
        when=lambda p, data: not data.is_images or p.kernel != "linear",
    )
    degree: int = integer(
        Text("Degree"),
        Text("The power p in (x·z + 1)ᵖ. A higher one lets the boundary bend more often."),
        2,
        1,
        20,
        slider=(1, 9),
        when=lambda p, data: p.kernel == "polynomial",
    )
    sigma: float = number(
        Text("Width σ"),
        Text(
            "How far each support vector's influence reaches. Less gives a tighter boundary. "
            "The gamma of LIBSVM and scikit-learn is 1/(2σ²)."
        ),
        AUTO,
        *SIGMAS,
        auto=_auto_sigma,
        slider=_sigma_slider,
        log=True,
        note=_gamma,
        when=lambda p, data: p.kernel == "gaussian",
    )
    pairs: str = choice(
        Text("Pairs"),
        Text(
            "How SMO chooses its pair and its bias: by the largest gain, as LIBSVM does; as Platt "
            "and Li Hang do; or as the simplified SMO of CS229 does. The optimum is the same."
        ),
        "second-order",
        {
            "second-order": Text("Second-order"),
            "platt": Text("Platt"),
            "simplified": Text("Simplified"),
        },
        advanced=True,
    )
    first_pairs: tuple[float, ...] = vector(
        Text("First pairs"),
        Text("Pairs for SMO to take first, as point numbers: 1,3,2,3 is (1, 3) and then (2, 3)."),
        advanced=True,
        of_pairs=True,
        when=lambda p, data: len(data.classes) <= 2 or bool(p.first_pairs),
    )
    leaps: bool = flag(
        Text("Leap in long runs"),
        Text(
            "After 1,000 steps, sometimes move all the free multipliers at once. "
            "The answer is the same as with pairs alone, and often comes far sooner."
        ),
        True,
        advanced=True,
        when=lambda p, data: p.pairs == "second-order",
    )
    tol: float = tolerance(1e-3)
    max_steps: int = step_limit(1_000_000)
    seed: int = random_seed(when=lambda p, data: p.pairs == "simplified")


@dataclass(frozen=True, kw_only=True)
class SvmParams(OnPoints, PairwiseClasses, _Own):
    @property
    def bound(self) -> float:
        """The most that an α may be."""
        return self.C if self.margin == "soft" else math.inf

    @property
    def given_pairs(self) -> list[tuple[int, int]]:
        """`first_pairs`, as indices."""
        samples = [int(number) - 1 for number in self.first_pairs]
        return list(zip(samples[::2], samples[1::2], strict=True))

    @property
    def kernel_function(self) -> Kernel:
        if self.kernel == "gaussian":
            return GaussianKernel(self.sigma)
        return PolynomialKernel(self.degree) if self.kernel == "polynomial" else LinearKernel()


def larger_penalty(C: float, most: float = MOST_C, **held: float) -> Remedy | None:
    larger = float(f"{min(100 * C, most):.3g}")
    return Remedy(Text("Try C = {C}", C=larger), {"C": larger, **held}) if larger > C else None


def check(data: Dataset, p: SvmParams) -> None:
    if fault := _fault_of_pairs(data, p.first_pairs):
        raise InputError(fault, Remedy(Text("Clear the pairs"), {"first_pairs": ()}))
    if len(data) > MOST_POINTS:
        message = Text("There are {count} samples, but the SVM takes at most {most}.")
        raise InputError(message.filled(count=len(data), most=MOST_POINTS))
    if data.is_images and p.kernel != "linear":
        message = Text("On images the kernel must be linear, so that W is a picture too.")
        raise InputError(message, Remedy(Text("Use the linear kernel"), {"kernel": "linear"}))
    if data.is_images and len(data.classes) > 2:
        message = Text("The images have {count} classes, but the vectorised SVM takes 2.")
        raise InputError(message.filled(count=len(data.classes)))
    features = math.comb(data.X.shape[1] + p.degree, p.degree)
    if p.margin == "hard" and p.kernel == "polynomial" and features > MOST_FEATURES:
        message = Text(
            "This kernel has {count} features, but a hard margin takes at most {most}. "
            "Lower the degree, or use a soft margin."
        )
        raise InputError(message.filled(count=features, most=MOST_FEATURES), SOFTEN)


def with_next_pair(trace: Trace, iteration: int, pair: tuple[int, int]) -> dict[str, object]:
    pairs = [*(trace.focus(k) for k in range(1, min(iteration, OPENING) + 1)), list(pair)]
    if len(pairs) > OPENING or any(len(each) != 2 for each in pairs):
        message = Text("A pair can be chosen only among the first {most} steps that move pairs.")
        raise InputError(message.filled(most=OPENING))
    return {"first_pairs": tuple(float(n + 1) for each in pairs for n in each)}


def _fault_of_pairs(data: Dataset, numbers: tuple[float, ...]) -> Text | None:
    if len(numbers) > 2 * OPENING:
        return Text("first_pairs takes at most {most} pairs.", most=OPENING)
    if numbers and len(data.classes) > 2:
        return Text(
            "first_pairs needs two classes, but there are {count}.", count=len(data.classes)
        )
    for n in numbers:
        if n % 1 or not 1 <= n <= len(data):
            message = Text("first_pairs names point {n}, but the points are 1 to {count}.")
            return message.filled(n=n, count=len(data))
    if len(numbers) % 2:
        return Text("first_pairs ends with point {n}, which has no partner.", n=numbers[-1])
    for i, j in zip(numbers[::2], numbers[1::2], strict=True):
        if i == j:
            return Text("first_pairs pairs point {n} with itself.", n=i)
    return None


def training_for(data: Dataset, p: SvmParams) -> Training:
    """Moving the origin leaves the linear kernel's dual as it is, and saves its digits."""
    points = data.X.reshape(len(data), -1)
    origin = np.zeros(points.shape[1])
    if not data.is_images:
        points = np.asfortranarray(points)
    if p.kernel == "linear":
        low, high = points.min(axis=0), points.max(axis=0)
        if np.abs(low).max() > FAR_OFF * (high - low).max():
            origin = low / 2 + high / 2
            points = points - origin
    return Training(p.kernel_function, points, origin, data.signs, p.bound, p.tol)
