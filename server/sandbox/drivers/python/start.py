"""Loads the driver as a package of its own, so that none of its modules can be mistaken for the user's."""

import importlib
import os
import sys

package = type(sys)("_damogran")
package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
sys.modules["_damogran"] = package
if sys.path[0] == package.__path__[0]:
    del sys.path[0]

importlib.import_module("_damogran.server").main()
