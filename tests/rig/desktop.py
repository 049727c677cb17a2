"""A private session bus with a notification server on it, for the real `notify-send`."""

import subprocess
import tempfile
import threading
from contextlib import suppress
from typing import NamedTuple

import pytest

from tests.rig.tools import require_tool

_NAME, _PATH = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"
# With no folder of services, so it starts none of the machine's.
_CONFIG = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen>
<policy context="default"><allow own="*"/><allow user="*"/><allow send_destination="*"/>
<allow receive_sender="*"/></policy></busconfig>"""


class Notification(NamedTuple):
    number: int
    title: str
    body: str
    buttons: list[str]


class Desktop:
    def __enter__(self):
        self._jeepney = jeepney = pytest.importorskip("jeepney")
        from jeepney.io.blocking import open_dbus_connection

        require_tool("notify-send")
        self.shown, self.closed = [], []
        self._folder = tempfile.TemporaryDirectory(prefix="becki-bus-")
        with tempfile.NamedTemporaryFile("w", dir=self._folder.name) as config:
            config.write(_CONFIG.format(folder=self._folder.name))
            config.flush()
            command = [require_tool("dbus-daemon"), "--print-address", "--config-file", config.name]
            self._bus = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            self.address = self._bus.stdout.readline().decode().strip()
        self._connection = open_dbus_connection(self.address)
        self._connection.send_and_get_reply(jeepney.message_bus.RequestName(_NAME))
        self._server = threading.Thread(target=self._serve)
        self._server.start()
        return self

    def __exit__(self, *_):
        with self._bus:
            self._bus.kill()
        self._server.join()
        self._connection.close()
        self._folder.cleanup()

    def titles(self):
        return [own.title for own in self.shown]

    def press(self, notification):
        self._signal("ActionInvoked", "us", notification.number, notification.buttons[0])

    def _signal(self, name, signature, *body):
        source = self._jeepney.DBusAddress(_PATH, interface=_NAME)
        self._connection.send(self._jeepney.new_signal(source, name, signature, body))

    def _serve(self):
        with suppress(OSError):
            while True:
                call = self._connection.receive()
                if call.header.message_type == self._jeepney.MessageType.method_call:
                    self._answer(call, call.header.fields[self._jeepney.HeaderFields.member])

    def _answer(self, call, method):
        number = len(self.shown) + 1
        reply = {
            "GetServerInformation": ("ssss", ("test", "test", "1", "1.2")),
            "GetCapabilities": ("as", (["actions", "body", "body-markup"],)),
            "Notify": ("u", (number,)),
        }.get(method, ())
        self._connection.send(self._jeepney.new_method_return(call, *reply))
        if method == "Notify":
            self.shown.append(Notification(number, *call.body[3:6]))
        elif method == "CloseNotification":
            self.closed.append(call.body[0])
            self._signal("NotificationClosed", "uu", call.body[0], 3)
