"""Settings: flags beat `WIKIFOLD_*` variables, which beat `.wikifold.yml`."""

from wikifold.config.kinds import ENTITIES, PEOPLE, THEMES, Kind
from wikifold.config.settings import CONFIG_FILE, Config

__all__ = ["CONFIG_FILE", "ENTITIES", "PEOPLE", "THEMES", "Config", "Kind"]
