"""Figures, films and slides as files.

Each writer yields its progress, and closing it leaves no file.
"""

from lmgui.qt.export.files import write_figure
from lmgui.qt.export.film import write_film
from lmgui.qt.export.page import Page, fitted_theme

__all__ = ["Page", "fitted_theme", "write_figure", "write_film"]
