"""`gridlang trace`: a run told as steps, one for each statement that changes a grid.

probes.py puts calls into the IR, and shadows.py listens for writes. From the two, recorder.py makes
steps. They go to terminal.py, to film.py, or to page.py, whose script is in viewer/.
`gridlang run` knows nothing of all this.
"""
