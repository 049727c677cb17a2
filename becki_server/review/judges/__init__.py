"""The local judges: which rows may replace, finish or repeat which."""

from becki_server.review.judges.panel import Judges
from becki_server.review.judges.taste import unwanted

__all__ = ["Judges", "unwanted"]
