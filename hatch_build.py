"""Puts the parser's tables and the parsed standard library into the package when it is built."""

import os
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ShipPrebuilt(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, self.root)
        from gridlang.driver.language import plain_prebuilt
        from gridlang.driver.prebuilt import SHIPPED

        with tempfile.TemporaryDirectory() as os.environ["GRIDLANG_CACHE"]:
            Path(SHIPPED).write_bytes(plain_prebuilt())
        # An editable install finds it where it is.
        build_data["artifacts"].append(f"/gridlang/{Path(SHIPPED).name}")
