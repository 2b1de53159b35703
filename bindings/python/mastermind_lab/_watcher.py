"""Shows the progress of a long run, and interrupts its callbacks. The native part calls it ten times a second."""

import ctypes
import sys
import traceback
from time import monotonic
from typing import NoReturn

from tqdm import tqdm

from ._errors import PACKAGE

SILENT_SECONDS = 1.0


class Watcher:
    def __init__(self) -> None:
        self.started = monotonic()
        self.bar: tqdm[NoReturn] | None = None

    def show(self, fraction: float, activity: str) -> None:
        if self.bar is None and monotonic() - self.started >= SILENT_SECONDS:
            self.bar = tqdm(total=1.0, leave=False, bar_format="{percentage:3.0f}%|{bar:20}| {elapsed} {desc}")
        if self.bar is not None:
            self.bar.n = fraction
            self.bar.set_description_str(activity)

    def interrupt(self) -> None:
        """Raises KeyboardInterrupt in the engine's threads. Only their outermost frames are in this package."""
        for thread, frame in sys._current_frames().items():
            *_, (outermost, _) = traceback.walk_stack(frame)
            if outermost.f_code.co_filename.startswith(PACKAGE):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(KeyboardInterrupt))

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
