"""Building the parser's tables. This is the only module that imports Lark.

Lark reads the grammar and works out the LALR(1) states. Left to itself it would settle a
shift/reduce conflict silently, so the states are read here and every conflict is reported.
"""

from __future__ import annotations

import gc
from typing import Any

from lark import load_grammar
from lark.common import ParserConf
from lark.exceptions import GrammarError
from lark.parsers.lalr_analysis import LALR_Analyzer

from gridlang.syntax.grammar import Production, Tables
from gridlang.syntax.rules import SLOTS


class Conflict(Exception):
    """Two readings of one text. Each set in `clashes` names rules that are in each other's way."""

    def __init__(self, clashes: list[tuple[str, set[str]]]) -> None:
        self.clashes = clashes  # each with the token at which the parser could not choose


def build_tables(grammar: str) -> Tables:
    was_enabled = gc.isenabled()
    gc.disable()  # the analysis makes millions of objects, and no garbage until it is done
    try:
        return analysed(grammar)
    finally:
        if was_enabled:
            gc.enable()


def analysed(grammar: str) -> Tables:
    read: Any = load_grammar.load_grammar
    try:
        terminals, rules, _ = read(grammar, "grammar", [], False)[0].compile(["start"], set())
        share_symbols(rules)
        analysis: Any = LALR_Analyzer(ParserConf(rules, {}, ["start"]))
    except GrammarError:  # two productions are the same, as in `[value] [value]`
        raise Conflict([]) from None
    analysis.compute_lr0_states()
    analysis.compute_reads_relations()
    analysis.compute_includes_lookback()
    analysis.compute_lookaheads()

    literals = {t.name: t.pattern.value for t in terminals if t.pattern.type == "str"}
    symbols = {name: '"' + text for name, text in literals.items()}
    states = {state: number for number, state in enumerate(analysis.lr0_itemsets)}
    numbers = {rule: number for number, rule in enumerate(rules)}
    actions, clashes = {}, []
    for state, number in states.items():
        row = {symbols.get(s.name, str(s.name)): states[to] for s, to in state.transitions.items()}
        for token, reducible in state.lookaheads.items():
            symbol = symbols.get(token.name, str(token.name))
            if symbol in row or len(reducible) > 1:
                clashes.append((symbol, involved(state, token, reducible)))
            row[symbol] = ~numbers[next(iter(reducible))]
        actions[number] = row
    if clashes:
        raise Conflict(clashes)
    start = states[analysis.lr0_start_states["start"]]
    patterns = {str(t.name): t.pattern.to_regexp() for t in terminals if t.name not in literals}
    shapes = [shape_of(rule) for rule in rules]
    return Tables(actions, shapes, start, actions[start]["start"], patterns, [*literals.values()])


def share_symbols(rules: list[Any]) -> None:
    """Make equal symbols one object with a plain name. The analysis compares millions of them."""
    known: dict[Any, Any] = {}

    def shared(symbol: Any) -> Any:
        symbol.name = str(symbol.name)
        return known.setdefault((symbol, symbol.is_term and symbol.filter_out), symbol)

    for rule in rules:
        rule.origin, rule.expansion = shared(rule.origin), [*map(shared, rule.expansion)]


def involved(state: Any, token: Any, reducible: Any) -> set[str]:
    shifting = [item.rule for item in state.closure if not item.is_satisfied and item.next == token]
    return {written_name(rule) for rule in [*reducible, *shifting]}


def written_name(rule: Any) -> str:
    is_phrase = rule.origin.name in SLOTS and rule.alias
    return "@" * bool(is_phrase) + str(rule.alias or rule.origin.name)


def shape_of(rule: Any) -> Production:
    options = rule.options
    left_out = options.empty_indices or [False] * len(rule.expansion)
    symbols = iter(enumerate(rule.expansion))
    children: list[int | None] = []
    for missing in left_out:
        if missing:
            children.append(None)
            continue
        number, symbol = next(symbols)
        if options.keep_all_tokens or not (symbol.is_term and is_punctuation(symbol)):
            children.append(number)
    origin = str(rule.origin.name)
    name = "_" if origin.startswith("_") else "!" if options.keep_all_tokens else written_name(rule)
    return origin, len(rule.expansion), name, tuple(children), options.expand1 and not rule.alias


def is_punctuation(terminal: Any) -> bool:
    return bool(terminal.filter_out or terminal.name.startswith("_"))
