"""Tree shaking: keeps the code that a program reaches, and merges it into one namespace.

A *symbol* is a module-level name at the place that defines it, imports and aliases having been
followed. Keeping a statement reaches the symbols that it mentions, and reaching a symbol keeps the
statements that bind it. The first use of a module also keeps those that do more than define.

A method of one of our own classes waits until some kept code has an attribute or a text that spells
its name. Python can call it no other way, except for the special methods and those of a class with
a base from elsewhere, which never wait, and by a computed name, which ends all waiting.
"""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from gridlang.backends.python.export.modules import INTERFACE, Library, Module
from gridlang.backends.python.export.scopes import Mention, in_scope, mentions_in
from gridlang.backends.python.export.simplifying import is_standard

# What these reach depends on the files and the namespace that a module has at home.
HOMEBOUND = {"__file__", "__spec__", "__package__", "eval", "exec", "globals", "open"}
HOMEBOUND_MODULES = {"importlib", "pkgutil", "runpy"}
ATTRIBUTE_GETTERS = {"getattr", "hasattr", "attrgetter", "methodcaller"}


class Symbol(NamedTuple):
    module: str
    name: str  # empty for a module itself


class Linker:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.opened: list[Module] = []
        self.kept: set[ast.stmt] = set()
        self.pending: list[tuple[Module, ast.stmt]] = []
        self.mentions: dict[Symbol, list[Mention]] = defaultdict(list)
        self.spelt: set[str] = set()  # the attributes and texts in kept code
        self.waiting: dict[ast.FunctionDef, tuple[Module, ast.ClassDef]] = {}
        self.computes_names = False

    def link(self, program: Module) -> list[tuple[str, list[ast.stmt]]]:
        """The sections of the file, each with its title. The modules' trees are used up."""
        self.library.modules[program.name] = program
        self.open(program)
        while self.pending:
            while self.pending:
                self.follow(*self.pending.pop())
            self.wake_methods()
        for method, (_, owner) in self.waiting.items():
            owner.body = [part for part in owner.body if part is not method] or [ast.Pass()]
        order = self.in_order(program)
        sections = [("the standard library", imports(self.rename()))]
        sections += [(m.title, [s for s in m.statements if s in self.kept]) for m in order]
        return [section for section in sections if section[1]]

    # Names

    def resolve(self, module: Module, name: str) -> Symbol:
        home, is_link, target = name.partition(":")
        if is_link:
            if home in self.library and target and f"{home}.{target}" not in sys.modules:
                return self.resolve(self.library[home], target)
            return Symbol(home, target)
        if name not in module.binders:
            return Symbol("builtins", name)
        if (other := module.alias(name)) and other != name:
            symbol = self.resolve(module, other)
            home_module = self.library.modules.get(symbol.module)
            if home_module is None or len(home_module.binders[symbol.name]) == 1:
                return symbol
        return Symbol(module.name, name)

    def rename(self) -> dict[Symbol, str]:
        """Give each symbol a name that no other has, and that no local hides where it is used."""
        names: dict[Symbol, str] = {}
        taken: set[str] = set()
        for symbol in sorted(
            self.mentions, key=lambda symbol: (symbol.module != "builtins", symbol)
        ):
            mentions = self.mentions[symbol]
            hidden = taken.union(*{mention.hidden for mention in mentions})
            wish = symbol.name or symbol.module.rpartition(".")[2]
            candidates = (f"{wish}_{number}" if number > 1 else wish for number in count(1))
            names[symbol] = next(name for name in candidates if name not in hidden)
            taken.add(names[symbol])
            for mention in mentions:
                mention.rename(names[symbol])
        return names

    # Reach

    def open(self, module: Module) -> None:
        if module not in self.opened:
            self.opened.append(module)
            for statement in module.statements:
                if isinstance(statement, ast.FunctionDef):
                    self.undeclare(module, statement)
            self.keep(module, (s for s in module.statements if has_effects(s, module)))
            for name in self.library.plugins.keys() & module.imported if module.plugin else ():
                self.open(self.library[name])

    def undeclare(self, module: Module, function: ast.FunctionDef) -> None:
        function.decorator_list = [
            decorator
            for decorator in function.decorator_list
            if not isinstance(decorator, ast.Call)
            or not isinstance(decorator.func, ast.Name)
            or self.resolve(module, decorator.func.id).module != INTERFACE
        ]

    def keep(self, module: Module, statements: Iterable[ast.stmt]) -> None:
        for statement in statements:
            if statement not in self.kept:
                self.kept.add(statement)
                self.pending.append((module, statement))

    def follow(self, module: Module, statement: ast.stmt) -> None:
        if isinstance(statement, ast.ClassDef) and self.is_plain_class(module, statement):
            for part in statement.body:
                if isinstance(part, ast.FunctionDef) and can_wait(part, statement):
                    self.waiting[part] = module, statement
            body = statement.body
            statement.body = [part for part in body if part not in self.waiting]
            self.scan(module, statement)
            statement.body = body
        else:
            self.scan(module, statement)

    def scan(self, module: Module, statement: ast.stmt, is_method: bool = False) -> None:
        for node in ast.walk(statement):
            if isinstance(node, ast.Attribute):
                self.spelt.add(node.attr)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.spelt.update(node.value.split("."))
            elif isinstance(node, ast.Call):
                self.computes_names |= computes_a_name(node)
        for mention in mentions_in(statement):
            if not (is_method and mention.node is statement):
                self.reach(module, mention)

    def reach(self, module: Module, mention: Mention) -> None:
        symbol = self.resolve(module, mention.name)
        self.mentions[symbol].append(mention)
        if home := self.library.modules.get(symbol.module):
            if home.binders.get(symbol.name):
                self.open(home)
                self.keep(home, home.binders[symbol.name])
                return
        if not is_standard(symbol.module):
            raise module.refusal(mention.node, f"it uses {'.'.join(filter(None, symbol))}")
        if module.plugin and is_homebound(symbol):
            raise module.refusal(mention.node, f"it uses `{mention.name}`")

    def is_plain_class(self, module: Module, node: ast.stmt) -> bool:
        """Whether it is one of ours, and so are all its bases."""
        if module.plugin or not isinstance(node, ast.ClassDef):
            return False
        for base in node.bases:
            symbol = self.resolve(module, ast.unparse(base))
            home = self.library.modules.get(symbol.module)
            if not home or not self.is_plain_class(home, home.binders[symbol.name][0]):
                return False
        return not node.decorator_list and not node.keywords

    def wake_methods(self) -> None:
        while awake := [m for m in self.waiting if self.computes_names or m.name in self.spelt]:
            for method in awake:
                self.scan(self.waiting.pop(method)[0], method, is_method=True)

    def in_order(self, program: Module) -> list[Module]:
        """The opened modules, each after those that it imports at its top, and the program last."""
        seen = {program}

        def visit(module: Module) -> Iterator[Module]:
            if module not in seen:
                seen.add(module)
                for name in module.imported:
                    if name in self.library.modules:
                        yield from visit(self.library.modules[name])
                yield module

        by_name = sorted(self.opened, key=lambda module: (bool(module.plugin), module.title))
        return [*(found for module in by_name for found in visit(module)), program]


def has_effects(statement: ast.stmt, module: Module) -> bool:
    """Whether it may do more than bind names. In our own modules, no definition does."""
    match statement:
        case ast.Expr(ast.Constant()):
            return False
        case ast.Assign(targets) if any(
            isinstance(part, ast.Attribute | ast.Subscript) for part in in_scope(targets)
        ):
            return True
        case ast.Assign(_, value):
            return bool(module.plugin) and any(isinstance(n, ast.Call) for n in ast.walk(value))
        case ast.FunctionDef():
            return bool(module.plugin and statement.decorator_list)
        case ast.ClassDef():
            return bool(module.plugin)
    return True


def can_wait(method: ast.FunctionDef, owner: ast.ClassDef) -> bool:
    is_plain = all(ast.unparse(decorator) == "staticmethod" for decorator in method.decorator_list)
    names = (node.id for node in in_scope(owner.body) if isinstance(node, ast.Name))
    return is_plain and not method.name.startswith("__") and method.name not in names


def computes_a_name(call: ast.Call) -> bool:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    operands = call.args[1:2] if name.endswith("attr") else call.args
    return name in ATTRIBUTE_GETTERS and not all(isinstance(o, ast.Constant) for o in operands)


def is_homebound(symbol: Symbol) -> bool:
    if symbol.module == "builtins":
        return symbol.name in HOMEBOUND
    return symbol.module.partition(".")[0] in HOMEBOUND_MODULES


def imports(names: dict[Symbol, str]) -> list[ast.stmt]:
    """One statement for each standard module that is used, or two if both it and its names are."""
    whole: list[ast.stmt] = []
    parts: dict[str, list[ast.alias]] = defaultdict(list)
    for (module, name), final in names.items():
        if not is_standard(module) or (module == "builtins" and final == name):
            continue
        alias = ast.alias(name or module, None if final == (name or module) else final)
        if name:
            parts[module].append(alias)
        else:
            whole.append(ast.Import([alias]))
    return [*whole, *(ast.ImportFrom(module, aliases, 0) for module, aliases in parts.items())]
