"""Desktop notifications. Where there is no desktop, nothing happens."""

import html
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from becki_core.meetings.calls.tether import Tethered

_SECONDS = 10
_APPLESCRIPT = (
    "on run given\ndisplay notification (item 2 of given) with title (item 1 of given)\nend run"
)
# Only a registered app may show a toast, so it goes under PowerShell's name.
_POWERSHELL = r"""
$m = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications,
      ContentType = WindowsRuntime]
$xml = $m::GetTemplateContent('ToastText02')
$lines = $xml.GetElementsByTagName('text')
$lines.Item(0).InnerText = $env:NOTIFICATION_TITLE
$lines.Item(1).InnerText = $env:NOTIFICATION_BODY
$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe'
$m::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))
""".replace(",\n      ", ", ")


def notify(title: str, body: str, platform: str = sys.platform) -> None:
    """Text is handed over as data, and never becomes part of a script."""
    env = dict(os.environ)
    if platform == "darwin":
        command = ["osascript", "-e", _APPLESCRIPT, "--", title, body]
    elif platform == "win32":
        command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
        env |= {"NOTIFICATION_TITLE": title, "NOTIFICATION_BODY": body}
    else:
        command = _notify_send(title, body)
    with suppress(OSError, ValueError, subprocess.TimeoutExpired):
        subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=env,
            timeout=_SECONDS,
        )


class Question:
    """A notification with one button, where the desktop has buttons. Returns at once."""

    def __init__(self, title: str, body: str, button: str, on_press: Callable[[], None]) -> None:
        self._title, self._body, self._on_press = title, body, on_press
        self._is_withdrawn = False
        self._program = None
        if sys.platform == "linux":
            self._program = Tethered(*_notify_send(title, body, f"--action=press={button}"))
        threading.Thread(target=self._wait, name="notification", daemon=True).start()

    def withdraw(self) -> None:
        self._is_withdrawn = True
        if self._program:
            self._program.interrupt()

    def _wait(self) -> None:
        if self._program:
            answer = self._program.output.read().strip()
            # Before 0.8, notify-send knows no buttons.
            is_refused = self._program.finish() > 0
            if self._is_withdrawn:
                return
            if answer == b"press":
                self._on_press()
                return
            if not is_refused:
                return
        notify(self._title, self._body)


def _notify_send(title: str, body: str, *options: str) -> list[str]:
    # The body is read for backslash escapes, and then as markup.
    plain = html.escape(body, quote=False).replace("\\", "\\\\")
    return ["notify-send", "--app-name=Becki", *options, "--", title, plain]
