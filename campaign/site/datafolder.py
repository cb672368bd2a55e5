"""The folder that holds an installation: its database, its secret key and its log."""

import os
import secrets
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    folder = os.environ.get("RETINUE_DATA_DIR") or platformdirs.user_data_dir("retinue", False)
    path = Path(folder).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def secret_key(folder: Path) -> str:
    path = folder / "secret.key"
    path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
