"""`python -m becki_core.meetings.recording ID`, which does nothing unless ID is being asked for."""

import sys

from becki_core.meetings.recording.process import run_recorder
from becki_core.model.home import Home

run_recorder(Home.locate(), sys.argv[1])
