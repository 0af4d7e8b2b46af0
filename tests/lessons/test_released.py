"""Programs rely on `lmgui run example:ID`. The table is what the first release answered."""

import json
from pathlib import Path

import numpy as np
import pytest

from lmgui.cli import main

RELEASED = json.loads(Path(__file__).with_name("released_examples.json").read_text("utf-8"))
# Where two pairs tie for SMO, the processor's rounding picks one. These are the release's answers
# too, from OpenBLAS's AVX2 kernels.
OTHER_ROUNDING = {
    "one-vs-one": {
        "iterations": 33,
        "objective": 1.3262232653785795,
        "leading": {"w": [0.750445012, 0.337486775, 0.128905255, 1.03227812]},
    }
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_example_runs_as_it_did(name, capsys):
    assert main(["run", f"example:{name}", "--json"]) == 0
    now, then = json.loads(capsys.readouterr().out), RELEASED[name]
    if (other := OTHER_ROUNDING.get(name)) and now["iterations"] == other["iterations"]:
        then = then | other
    for key in ("method", "n_samples", "outcome", "iterations"):
        assert now[key] == then[key], key
    for key, value in then["params"].items():
        assert now["params"][key] == pytest.approx(value), key
    assert now["objective"] == pytest.approx(then["objective"], rel=1e-5, abs=1e-9)
    for key, values in then.get("leading", {}).items():
        assert np.ravel(now["model"][key])[:4] == pytest.approx(values, rel=1e-5, abs=1e-9)
