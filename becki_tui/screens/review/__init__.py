"""Deciding what has been replaced, finished or said twice."""

from becki_tui.screens.review.screen import ReviewScreen

__all__ = ["ReviewScreen"]
