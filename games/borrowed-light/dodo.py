import sys

from gamekiln.dodo import *


def task_crab():
    """model the crab"""
    script, model = "tools/make_crab.py", "models/crab.glb"
    return {"file_dep": [script], "targets": [model], "actions": [[sys.executable, script, model]], "clean": True}
