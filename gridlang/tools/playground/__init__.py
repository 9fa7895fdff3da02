"""A static site that runs this package in the browser, on Pyodide.

`site` puts its files together, from `page/`, the `packages`, the `examples` and the `guide`.
`service` is the part that runs in the browser.

There is no bundler: an import map leads the modules in `page/` to CodeMirror's own. `gridlang.zip`
has the package and its parser's tables, so the browser needs no Lark. One worker answers the editor
and another runs programs, both through `service`. Stop ends the second, and the first stands in
until a new one has started.
"""
