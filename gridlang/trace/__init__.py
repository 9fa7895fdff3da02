"""`gridlang trace`: a run told as steps, one for each statement that changes a grid.

probes.py puts calls into the IR, through which recorder.py learns of each change. The steps go to
terminal.py or to page.py, whose script is in viewer/. `gridlang run` knows nothing of all this.
"""
