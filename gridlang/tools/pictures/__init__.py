"""Draws grids as pictures, for traces and for notebooks.

picture.py holds what a grid had at one moment, and colours.py gives each value a colour. svg.py
draws with the standard library alone; raster.py and gif.py need Pillow.
"""
