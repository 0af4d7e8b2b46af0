import base64
import io
import json
import re
import zlib

import numpy as np
import pytest
from PIL import Image

from lmgui.core.dataset import Dataset
from lmgui.core.notation import notation
from lmgui.documents.handout.page import ALONE, IN_A_LESSON, page
from lmgui.documents.lesson import example
from lmgui.documents.pages import lesson_of
from lmgui.documents.scene import Scene, Side
from lmgui.documents.scene_file import scene_to_json
from lmgui.qt.handout import writer

BOOK = {"classes": ["no", "yes"], "X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, 0]}


def unpacked(path):
    """Each scene's lines, the outline last."""
    stores = re.findall(r'class="scene">(.*?)<', path.read_text("utf-8"))
    contents = (zlib.decompress(base64.b64decode(store)) for store in stores)
    return [[json.loads(line) for line in content.splitlines()] for content in contents]


def joined(lines, number):
    return "".join(lines[piece] for piece in lines[number])


def test_the_scenes_shares_leave_room_for_the_player():
    for count, share, limit in [(1, ALONE, 3e6), (10, IN_A_LESSON, 15e6)]:
        assert len(page("题" * 4000, [("题" * 4000, "x" * share)] * count).encode()) < limit


def test_a_crowd_of_points_keeps_to_its_room_and_its_words_stay_text(written, monkeypatch):
    monkeypatch.setattr(writer, "ALONE", 200_000)
    rng = np.random.default_rng(0)
    data = Dataset(rng.normal(size=(20_000, 2)), rng.choice(["hay", "straw"], 20_000))
    scene = scene_to_json(Scene(data, (Side("perceptron", {"max_steps": 20}),)))
    beats = [{"sides": [{"step": step}]} for step in range(4)]
    notes = []
    path = written([{"scene": scene, "beats": beats}], notes.append)
    assert path.stat().st_size < 200_000 + len(page("", []))
    [lines] = unpacked(path)
    outline = lines[-1]
    assert outline["file"] is None
    assert list(map(str, notes)) == ["The data is too large for the page to offer the scene file."]
    shots = [outline["tracks"][beat["track"]][beat["at"]] for beat in outline["beats"]]
    assert [label for label, _ in shots] == [f"Step {n} of 20" for n in (20, 0, 1, 2, 3)]
    assert all(">straw</text>" in joined(lines, line) for _, line in shots)


def test_a_large_photograph_is_made_to_fit(written, monkeypatch):
    monkeypatch.setattr(writer, "ALONE", 200_000)
    noise, content = np.random.default_rng(0).integers(0, 255, (700, 900, 3), "uint8"), io.BytesIO()
    Image.fromarray(noise).save(content, "PNG")
    path = written([{"picture": base64.b64encode(content.getvalue()).decode()}])
    [lines] = unpacked(path)
    assert "data:image/webp" in joined(lines, lines[-1]["picture"])
    assert path.stat().st_size < 200_000


def test_it_is_in_the_lessons_notation_and_leaves_the_readers_alone(written):
    scene = {"sides": [{"method": "perceptron", "step": 0}], "data": BOOK}
    [lines] = unpacked(written([{"text": "{@weights}", "scene": scene}], notation="ng"))
    assert joined(lines, lines[-1]["beats"][0]["caption"]) == "<p>θ</p>"
    assert notation() == "bishop"


def test_a_scene_with_no_points_says_so(written):
    scene = {"sides": [{"method": "svm"}], "data": BOOK | {"y": [0, 0, 0]}}
    [lines] = unpacked(written([{"scene": scene}]))
    assert "Add some of another class." in joined(lines, lines[-1]["tracks"][0][0][1])


@pytest.mark.usefixtures("qapp")
def test_closing_the_writer_leaves_no_file(tmp_path):
    lesson = lesson_of(example("moons").scene())
    writing = writer.write_handout(lesson, tmp_path / "moons.html", pytest.fail)
    assert 0 <= next(writing) < 1
    writing.close()
    assert list(tmp_path.iterdir()) == []


def test_the_sides_of_a_comparison_have_a_figure_each(written):
    scene = {"sides": [{"method": "least-squares"}, {"method": "svm"}], "data": BOOK}
    [lines] = unpacked(written([{"scene": scene}]))
    shot = joined(lines, lines[-1]["tracks"][0][-1][1])
    labels = re.findall(r'<figure><svg[^>]*aria-label="(.*?)"', shot)
    assert labels[:2] == ["Least-squares classifier", "Support vector machine"]
