"""The method's form and the data's, which every set of controls has."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from lmgui.core.params import parse_params
from lmgui.documents.lesson import DATA_PREFIX
from lmgui.documents.scene import Recipe
from lmgui.qt.state import commands
from lmgui.qt.state.app_state import AppState
from lmgui.qt.widgets.form import Form


class Forms(QWidget):
    """Keeps a method's form and a data form in step with the app's state."""

    def __init__(self, state: AppState, across: bool = False) -> None:
        super().__init__()
        self.state = state
        self.params, self.data = (Form(state.theme, across, may_wrap=False) for _ in range(2))
        self.params.edited.connect(state.configure)
        self.data.edited.connect(partial(commands.change_recipe, state))
        for form in (self.params, self.data):
            form.refused.connect(state.notices.warn)
            form.held.connect(state.document.hold)
        self._shown: object = None
        self._settled_sides: object = None
        # Once a point is moved the source's controls go grey: nothing shifts under the hand.
        self.recipe: Recipe | None = None
        self._made: object = None
        state.document.loaded.connect(self._forget_recipe)

    def fill(self, only: tuple[str, ...] | None = None) -> bool:
        """Returns whether anything that the controls show has changed."""
        state, scene = self.state, self.state.scene
        run, frame = state.model.run, state.frame
        if not state.model.is_preview:
            self._settled_sides = scene.sides
        elif scene.recipe is None and scene.sides is self._settled_sides:
            return False  # a point is being dragged, which only nudges the automatic values
        resolved = frame.params if frame and frame.run is run else None
        snapshot = (
            scene.sides,
            scene.recipe,
            scene.data,
            scene.view.overlay,
            scene.work is None,
            state.active,
            resolved,
            only,
        )
        if snapshot == self._shown:
            return False
        self._shown = snapshot
        asked = parse_params(state.side.method.params, state.side.settings)
        self.params.display(asked, resolved, run.problem.data if run else scene.data, only)
        columns = (scene.data.X.shape[1:], scene.data.input_names)
        if scene.recipe or columns != self._made:
            self.recipe, self._made = scene.recipe, columns
        self.data.setVisible(self.recipe is not None)
        self.data.setEnabled(scene.recipe is not None)
        if self.recipe:
            made: Any = parse_params(self.recipe.declaration, self.recipe.settings)
            if only is not None:
                of_data = (name for name in only if name.startswith(DATA_PREFIX))
                only = tuple(name.removeprefix(DATA_PREFIX) for name in of_data)
            self.data.display(made, made, scene.data, only)
        return True

    def refresh(self) -> None:
        raise NotImplementedError

    def _forget_recipe(self) -> None:
        self.recipe = self._shown = None
        self.refresh()
