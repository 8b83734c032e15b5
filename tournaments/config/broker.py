"""Kombu's filesystem transport, with messages that appear whole.

The stock one creates a message's file and then fills it, and its reader takes no lock.
"""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class WholeFileChannel(filesystem.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}")
        try:
            draft.write_text(dumps(message))
            draft.rename(draft.with_name(f"{draft.name}.{queue}.msg"))
        except OSError:
            # On a full disk, empty files would pile up, several a second.
            draft.unlink(missing_ok=True)
            raise


class Transport(filesystem.Transport):
    Channel = WholeFileChannel
