"""Where the app writes. With ARCHERSHEET_HOME set, all of it goes there."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("ARCHERSHEET_HOME"):
        return Path(chosen).expanduser().resolve()
    return systems_home()


def systems_home() -> Path:
    from platformdirs import user_data_path

    return user_data_path("Archersheet", appauthor=False).resolve()


def campaigns() -> Path:
    return home() / "campaigns"


def backups() -> Path:
    return home() / "backups"


def locks() -> Path:
    return home() / "locks"


def settings_file() -> Path:
    return home() / "settings.json"


def error_log() -> Path:
    return home() / "errors.log"


def key_of(campaign_path: Path) -> str:
    """Names a campaign's lock and backups. It comes from the path, so a damaged file has one too."""
    from PySide6.QtCore import QCryptographicHash  # hashlib would load OpenSSL at every start

    name = os.fsencode(os.path.normcase(campaign_path.resolve()))
    return bytes(QCryptographicHash.hash(name, QCryptographicHash.Algorithm.Sha256).data()).hex()[:16]
