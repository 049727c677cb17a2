"""`python -m becki_core.meetings.speech ID`: one meeting's transcriber.

Every step is safe to cut short. Its log gets codes and places in the code, never what was said.
"""

import os
import sys

from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.meetings.delivery import send_meeting
from becki_core.meetings.folder import MeetingFolder
from becki_core.meetings.speech.process import is_unfinished
from becki_core.model.errors import BeckiError, where
from becki_core.model.headers import AGENT_NAME
from becki_core.model.settings import Settings

_NICENESS = 5


def main(meeting_id: str) -> None:
    # Before numpy is loaded, or it takes every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    from becki_core.meetings.speech.journal import release_reserve
    from becki_core.meetings.speech.transcriber import transcribe

    settings = Settings.load()
    if not (folder := MeetingFolder.find(settings.home, meeting_id)):
        return
    if not folder.transcriber.is_running():
        release_reserve(folder)
    if not (lock := folder.transcriber.claim()):
        return
    connection = Connection(settings)
    connection.agent = AGENT_NAME
    connection.opens_seals = True
    try:
        if is_unfinished(folder):
            transcribe(api := Api(connection), folder)
            send_meeting(api, folder)
    finally:
        lock.release()


try:
    main(sys.argv[1])
except BeckiError as error:
    sys.exit(error.code)
except Exception as error:
    sys.exit(where(error))
