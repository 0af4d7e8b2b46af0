"""Ways there and back that must end where they began: Undo and Redo, and Save and Open."""

from lmgui.core.text import language, set_language
from lmgui.documents.lesson import load_lesson, save_lesson
from lmgui.documents.moments import moments
from lmgui.documents.report import plain
from lmgui.documents.scene import content
from lmgui.documents.scene_file import scene_to_json
from lmgui.documents.work_scenes import without_work
from lmgui.qt.dialogs import prompts
from tests.qt.loss_watch import values


def shown_by(lesson):
    """At every press of the clicker."""
    return [
        (plain(scene_to_json(each.scene)), each.text.versions, each.question, each.stop)
        for slide in lesson.slides
        for each in moments(slide)
    ]


def made_in(scene):
    """To open or close an empty worksheet is no edit."""
    return values(without_work(scene) if scene.work and not scene.work.text else scene)


def in_each_language(slide, beat):
    """Bundled data names its classes in the language that it was opened in."""
    present, scenes = language(), []
    for code in ("en", "zh"):
        set_language(code)
        scenes.append(moments(slide)[beat].scene)
    set_language(present)
    return scenes


class RoundTrips:
    def __init__(self, app, answers, folder):
        self.app, self.answers, self.folder = app, answers, folder
        self.document, self.course, self.editor = app.state.document, app.course, app.course.editor
        self.first, self.first_draft = app.state.scene, self.editor.draft
        self.document.loaded.connect(self.note_first)
        self.course.beats.changed.connect(self.note_beat)
        self.editor.changed.connect(self.note_draft)

    def note_first(self):
        work = self.document.work
        self.first = work.done[0].before if work.done else work.scene

    def note_beat(self):
        """Until something is edited, a beat is no step of Undo, which then goes back only to it."""
        work = self.document.work
        if work.prepared and not (work.done or work.is_modified):
            self.first = work.scene

    def note_draft(self):
        if not (self.editor.done or self.editor.undone):
            self.first_draft = self.editor.draft

    def undo_and_redo(self):
        self.document.end()  # a beat may be part of the way through its sweep
        self._through_the_lesson() if self.editor.is_active else self._through_the_scene()

    def _through_the_scene(self):
        document, last = self.document, self.document.work
        for _ in last.done:
            document.undo()
        assert content(document.scene) == content(self.first)
        if self.course.slide and not last.path:
            prepared = in_each_language(self.course.slide, document.work.beat)
            assert made_in(document.scene) in [made_in(each) for each in prepared]
        for _ in last.done:
            document.redo()
        assert content(document.scene) == content(last.scene)

    def _through_the_lesson(self):
        editor, steps = self.editor, len(self.editor.done)
        last = self._place_in_the_draft()
        for _ in range(steps):
            editor.undo()
        assert not editor.done
        assert editor.draft is self.first_draft or steps == editor.done.maxlen
        for _ in range(steps):
            editor.redo()
        assert self._place_in_the_draft() == last

    def _place_in_the_draft(self):
        place = self.course.index, self.course.beats.beat
        return self.editor.draft, place, self.editor.words, content(self.document.scene)

    def save_and_reopen(self):
        self.answers.unsaved = prompts.DISCARD
        self.course.beats.land()
        self.app.state.player.pause()
        self.app.settle()
        self._reopen_the_lesson() if self.editor.is_active else self._reopen_the_scene()

    def _reopen_the_scene(self):
        """A lesson's scene too, as its beats and the lecturer have left it."""
        before, opened = self.app.state.snapshot(), []
        self.answers.path = self.folder / "scene.lmgui"
        self.app.menu("Save as…")
        self.document.loaded.connect(note := lambda: opened.append(self.document.scene))
        self.app.menu("Open…")
        self.document.loaded.disconnect(note)
        assert self.course.lesson is None
        assert plain(scene_to_json(opened[-1])) == plain(scene_to_json(before))

    def _reopen_the_lesson(self):
        self.answers.path = self.folder / "lesson.lmlesson"
        self.app.menu("Save as…")
        assert not self.editor.is_modified
        self.app.menu("Open…")
        assert self.course.lesson is not self.editor.draft
        assert shown_by(self.course.lesson) == shown_by(self.editor.draft)

    def copy_the_draft(self):
        """As autosave does, with what is on screen and not yet kept."""
        save_lesson(whole := self.editor.whole(), self.folder / "copy.lmlesson")
        assert shown_by(load_lesson(self.folder / "copy.lmlesson")) == shown_by(whole)
