"""Strips a module of what running it does not need, and rewrites its imports as links.

An import of code that is to be copied in becomes an assignment from a *link*: a name that spells
out its module, as no real name can. The linker then follows links as it does other names::

    from gridlang.extend import Region as Cells     Cells = gridlang.extend:Region
    from gridlang import extend ... extend.Fault    gridlang.extend:Fault
    import sys                                      sys = sys:
"""

from __future__ import annotations

import ast
import sys
from importlib.util import resolve_name

from gridlang.backends.python.export.scopes import mentions_in

NEVER_TRUE = {"TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'"}
# The annotations that change what a dataclass does with a field.
FIELD_MARKS = {"ClassVar", "InitVar"}


def link(module: str, name: str = "") -> ast.Name:
    return ast.Name(f"{module}:{name}", ast.Load())


def is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


class Simplifier(ast.NodeTransformer):
    """Strips one module of `package`. `fields` keeps the annotated names of classes."""

    def __init__(self, name: str, package: str, fields: bool) -> None:
        self.name = name
        self.package = package
        self.fields = fields
        self.parents: list[ast.AST] = []

    def generic_visit(self, node: ast.AST) -> ast.AST:
        self.parents.append(node)
        had_finally = bool(getattr(node, "finalbody", None))
        super().generic_visit(node)
        self.parents.pop()
        for block in ["body", *["finalbody"] * had_finally]:
            if getattr(node, block, None) == [] and not isinstance(node, ast.Module):
                setattr(node, block, [ast.Pass()])
        return node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        is_simple = isinstance(node.test, ast.Name | ast.Attribute) or len(self.parents) == 1
        if not (is_simple and ast.unparse(node.test) in NEVER_TRUE):
            return self.generic_visit(node)
        rest = ast.Module(node.orelse, [])
        super().generic_visit(rest)
        return rest.body

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        """In the export every module would take itself for `__main__`."""
        is_own_name = node.id == "__name__" and isinstance(node.ctx, ast.Load)
        return ast.Constant(self.name) if is_own_name else node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        """A bare annotation matters in a function, where it makes a variable for `nonlocal`."""
        scopes = [p for p in self.parents if isinstance(p, ast.ClassDef | ast.FunctionDef)]
        in_class = bool(scopes) and isinstance(scopes[-1], ast.ClassDef)
        head = getattr(node.annotation, "value", node.annotation)
        is_mark = isinstance(head, ast.AST) and ast.unparse(head).split(".")[-1] in FIELD_MARKS
        node.annotation = head if is_mark else ast.Name("object", ast.Load())
        self.generic_visit(node)
        if in_class and self.fields:
            return node
        if node.value:
            return ast.copy_location(ast.Assign([node.target], node.value), node)
        return node if scopes and not in_class else None

    def visit_Global(self, node: ast.Global) -> list[ast.Global]:
        return [ast.Global([name]) for name in node.names]

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [self.plain_import(alias, node) for alias in node.names]

    def plain_import(self, alias: ast.alias, node: ast.Import) -> ast.stmt:
        name = alias.asname or alias.name.partition(".")[0]
        if not is_standard(alias.name):
            return assignment(name, link(alias.name if alias.asname else name), node)
        if "." in alias.name and not alias.asname:  # as a call, its variable can be renamed
            return assignment(
                name, ast.parse(f"__import__({alias.name!r})", mode="eval").body, node
            )
        if len(self.parents) == 1:
            return assignment(name, link(alias.name), node)
        return ast.copy_location(ast.Import([alias]), node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.stmt]:
        module = resolve_name("." * node.level + (node.module or ""), self.package)
        if module == "__future__":
            return []
        if node.names[0].name == "*":
            offered = vars(sys.modules[module])
            names = offered.get("__all__", [name for name in offered if name[0] != "_"])
            node.names = [ast.alias(name) for name in names]
        if is_standard(module) and len(self.parents) > 1:
            return node
        return [assignment(a.asname or a.name, link(module, a.name), node) for a in node.names]


def assignment(name: str, value: ast.expr, place: ast.stmt) -> ast.stmt:
    statement = ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), place)
    return ast.fix_missing_locations(statement)


class ModulePaths(ast.NodeTransformer):
    """Turns `extend.Fault` into a link, where `extend` stands for a module that is copied in."""

    def __init__(self, tree: ast.Module) -> None:
        self.modules: dict[str, str] = {}
        for statement in tree.body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Name(target)) if module := module_of(target):
                    self.modules[name] = module
        statements = tree.body if self.modules else []
        self.globals = {m.node for statement in statements for m in mentions_in(statement)}

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        owner = node.value
        if not isinstance(owner, ast.Name):
            return node
        module = self.modules.get(owner.id) if owner in self.globals else module_of(owner.id)
        if module is None or not isinstance(node.ctx, ast.Load):
            return node
        return ast.copy_location(link(module, node.attr), node)


def module_of(name: str) -> str | None:
    """The module outside the standard library that a link stands for, if it stands for one."""
    module = name.replace(":", ".").rstrip(".")
    return module if ":" in name and module in sys.modules and not is_standard(module) else None


def simplified(tree: ast.Module, name: str, package: str, fields: bool) -> list[ast.stmt]:
    Simplifier(name, package, fields).visit(tree)
    ModulePaths(tree).visit(tree)
    return tree.body
