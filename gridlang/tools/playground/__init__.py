"""A static site that runs this package in the browser, on Pyodide.

`site` puts its files together, from `page/`, the `packages`, the `examples` and the `guide`.
`service` is the part that runs in the browser.
"""
