"""Where a user's data is kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    if chosen := os.environ.get("EIGHTOFF_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("eightoff", appauthor=False)
