"""`gridlang trace`: records a run as steps, one for each statement that changes a grid.

probes.py puts calls into the IR, and write_tracking.py notes the cells that are written. From the
two, recorder.py makes steps. They go to terminal.py, to animation.py, or to page.py, whose script
is in viewer/. `gridlang run` knows nothing of all this.
"""
