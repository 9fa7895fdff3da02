"""A static site that runs this package in the browser, on Pyodide.

`site` puts its files together, from `page/`, the `packages` and the `examples`. `service` is the
part that runs in the browser.
"""
