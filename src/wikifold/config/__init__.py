"""Settings: flags beat `WIKIFOLD_*` variables, which beat `.wikifold.yml`."""

from wikifold.config.kinds import DEFAULT_KINDS, ENTITIES, OPTIONAL_KINDS, PEOPLE, THEMES, Kind
from wikifold.config.settings import CONFIG_FILE, Config

__all__ = ["CONFIG_FILE", "DEFAULT_KINDS", "ENTITIES", "OPTIONAL_KINDS", "PEOPLE", "THEMES", "Config", "Kind"]
