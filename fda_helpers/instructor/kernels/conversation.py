"""Run one cell at a time in a kernel that may hang, die or talk nonsense."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import zmq

from fda_helpers.instructor.kernels.launch import Kernel, KernelFailure

Message = dict[str, Any]
LOOK_EVERY = 0.25
"""Seconds between looks at a busy kernel's health."""
GRACE = 3.0
"""Seconds that an interrupted cell has to stop."""


class KernelLost(Exception):
    """The cell has left the kernel unusable. The message says what the cell did."""


class Conversation:
    def __init__(self, kernel: Kernel, stop: threading.Event) -> None:
        self.kernel, self.stop = kernel, stop
        self.session = kernel.client.session
        self.shell = kernel.client.shell_channel.socket
        self.iopub = kernel.client.iopub_channel.socket
        self.poller = zmq.Poller()
        self.poller.register(self.iopub, zmq.POLLIN)
        self.poller.register(self.shell, zmq.POLLIN)
        self.next_look = time.monotonic() + LOOK_EVERY

    def close(self) -> None:
        self.kernel.client.shell_channel.close()
        self.kernel.client.iopub_channel.close()

    def greet(self, patience: float) -> Message:
        """Wait until both channels work, and return what the kernel says of its language."""
        deadline = time.monotonic() + patience
        language, subscribed = None, False
        try:
            while time.monotonic() < deadline:
                self._send("kernel_info_request", {})
                for message, _ in self._listen(time.monotonic() + 0.5):
                    if message["msg_type"] == "kernel_info_reply":
                        language = message["content"]["language_info"]
                    else:
                        subscribed = True
                    if language and subscribed:
                        return language
        except KernelLost:
            pass
        raise KernelFailure("The kernel would not start: see that Jupyter can run it.")

    def execute(
        self,
        code: str,
        timeout: float,
        on_output: Callable[[Message, int], None] | None = None,
        **options: Any,
    ) -> tuple[Message, bool]:
        """The kernel's reply, and whether the code had to be interrupted to get it."""
        usual = {"silent": False, "allow_stdin": False, "stop_on_error": False}
        request = self._send("execute_request", {"code": code, **usual, **options})
        reply, idle = None, False
        for interrupted, patience in ((False, timeout), (True, GRACE)):
            if interrupted:
                self.kernel.interrupt()
            for message, size in self._listen(time.monotonic() + patience):
                try:
                    if message["parent_header"].get("msg_id") != request:
                        continue
                    if message["msg_type"] == "execute_reply":
                        reply = message["content"]
                    elif message["msg_type"] == "status":
                        idle = message["content"]["execution_state"] == "idle"
                    elif on_output:
                        on_output(message, size)
                except Exception as error:
                    raise KernelLost("sent output that is not valid") from error
                if idle and reply is not None:
                    return reply, interrupted
        raise KernelLost("ran out of time and would not be interrupted")

    def _send(self, kind: str, content: Message) -> str:
        message = self.session.msg(kind, content)
        try:
            self.shell.send_multipart(self.session.serialize(message), zmq.DONTWAIT)
        except zmq.Again:
            raise KernelLost("ended its kernel") from None
        return message["header"]["msg_id"]

    def _listen(self, deadline: float) -> Iterator[tuple[Message, int]]:
        while (now := time.monotonic()) < deadline:
            if self.stop.is_set():
                raise KernelFailure("The run was stopped.")
            ready = self.poller.poll(1 + int(1000 * min(LOOK_EVERY, deadline - now)))
            for channel, _ in ready:
                frames = channel.recv_multipart()
                # Session.deserialize spends most of its time on dates, which no one reads.
                try:
                    _, header, parent, _, content, *_ = self.session.feed_identities(frames)[1]
                    message: Message = {
                        "header": _parse(header),
                        "parent_header": _parse(parent),
                        "content": _parse(content),
                        "buffers": [],
                    }
                    message["msg_type"] = message["header"]["msg_type"]
                except (ValueError, TypeError, KeyError, RecursionError) as error:
                    raise KernelLost("sent output that is not valid") from error
                yield message, len(content)
            if now >= self.next_look:
                self.next_look = now + LOOK_EVERY
                if not ready and not self.kernel.alive():
                    raise KernelLost("ended its kernel")
                if excess := self.kernel.excess():
                    raise KernelLost(excess)


def _parse(frame: Any) -> Message:
    return json.loads(frame.decode(errors="replace"))
