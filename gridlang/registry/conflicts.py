"""Settling the conflicts of users' rules: with the built-in phrases, the core, and each other.

A user's phrase hides a built-in one that it conflicts with, if it has that one's first word. So a
library goes on working when gridlang gains a phrase like one of its own. Any other conflict is an
error at the rule.

Most conflicts show when the parser's tables are built. The rest come from how words are read: a
predefined name such as `grid` is a name before it is a keyword, so the rule `"reverse" "grid"`
conflicts with nothing and yet could never be used. Those show when the phrase is tried.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from gridlang.diagnostics import GridlangError, Source, error
from gridlang.syntax import nodes
from gridlang.syntax.grammar import Grammar, Tables
from gridlang.syntax.rules import Operand, Rule, spelled
from gridlang.syntax.tables import Conflict, build_tables
from gridlang.syntax.vocabulary import RESERVED

Clashes = list[tuple[str, set[str]]]  # each a token, and the rules that are in each other's way

OWN_WORD = "start the new phrase with a word of its own"
NARROWER = {"region": "subject", "value": "operand"}
SAMPLES = defaultdict(
    lambda: "(0, 0)",
    direction="left", binder="x_", targets="x_", block=": pass", changes="0 to 0",
)  # fmt: skip


def is_built_in(rule: Rule) -> bool:
    return rule.span.source.is_built_in


def named(rule: Rule) -> str:
    return (
        f"`{rule.usage}` ({'built in' if is_built_in(rule) else rule.span.source.name.strip('<>')})"
    )


def refusal(rule: Rule, rival: str, hint: str = OWN_WORD) -> GridlangError:
    return error(f"`{rule.usage}` conflicts with {rival}", rule.span, hint)


def tables_for(grammar: Grammar) -> tuple[Tables, frozenset[str]]:
    """The tables, and the aliases of the built-in rules that had to be left out of them."""
    hidden = written_alike(grammar)
    while True:
        try:
            return build_tables(grammar.text(hidden)), frozenset(hidden)
        except Conflict as conflict:
            if not (rivals := built_in_rivals(grammar, hidden, conflict.clashes)):
                raise explained(grammar, hidden, conflict.clashes) from None
            hidden |= rivals


def written_alike(grammar: Grammar) -> set[str]:
    """The built-in rules that share a spelling with a user's. Two users' rules may not."""
    seen: dict[str, str] = {}
    hidden = set()
    for alias, rule in grammar.rules.items():
        for other in {seen.get(spelling, alias) for spelling in spelled(rule.parts)} - {alias}:
            if is_built_in(rule) or not is_built_in(grammar.rules[other]):
                raise refusal(rule, f"{named(grammar.rules[other])}: they are written alike")
            hidden.add(other)
        seen |= dict.fromkeys(spelled(rule.parts), alias)
    return hidden


def built_in_rivals(grammar: Grammar, hidden: set[str], clashes: Clashes) -> set[str]:
    """The built-in rules whose first word a user's rule has, and that may cause these clashes."""
    own = [rule for rule in grammar.rules.values() if not is_built_in(rule)]
    words, starts = {word for rule in own for word in rule.words}, {rule.words[0] for rule in own}
    tokens, involved = (
        {token[1:] for token, _ in clashes},
        set[str]().union(*(r for _, r in clashes)),
    )
    firsts = {a: r.words[0] for a, r in grammar.rules.items() if is_built_in(r) and a not in hidden}
    suspects = {alias for alias, word in firsts.items() if word in starts | (words & tokens)}
    return {alias for alias in suspects if "@" + alias in involved} or suspects


def explained(grammar: Grammar, hidden: set[str], clashes: Clashes) -> GridlangError:
    """An error at the first rule with which the grammar goes wrong, found by bisection.

    The clashes say which only if they are all at its words: a loose operand makes other rules clash
    with each other.
    """
    aliases = [alias for alias, rule in grammar.rules.items() if not is_built_in(rule)]
    aliases = aliases or list(grammar.rules)  # the new phrase is a built-in one
    tokens = {token[1:] for token, _ in clashes}
    owners = [n for n, alias in enumerate(aliases) if tokens <= set(grammar.rules[alias].words)]
    good, bad = (owners[0], owners[0] + 1) if len(owners) == 1 else (0, len(aliases))
    while bad - good > 1:
        middle = (good + bad) // 2
        try:
            build_tables(grammar.text({*hidden, *aliases[middle:]}))
            good = middle
        except Conflict as conflict:
            bad, clashes = middle, conflict.clashes
    others = {a: r for a, r in grammar.rules.items() if a not in {*hidden, *aliases[bad - 1 :]}}
    return conflict_error(grammar.rules[aliases[bad - 1]], others, clashes)


def conflict_error(culprit: Rule, others: dict[str, Rule], clashes: Clashes) -> GridlangError:
    """One conflict makes many clashes. This describes the one that says most."""
    words = culprit.words
    clashes = sorted(clashes, key=lambda clash: (clash[0][1:] not in words, clash[0]))
    rivals = [
        ("@" + alias not in names, token[1:], rival)
        for token, names in clashes
        for alias, rival in others.items()
        if token[1:] in words and token[1:] in rival.words and rival.words[0] != words[0]
    ]
    if rivals and (rivals[0][1] != words[0] or isinstance(culprit.parts[0], Operand)):
        _, word, rival = min(rivals, key=lambda found: (*found[:2], found[2].usage))
        if word not in RESERVED:
            reason = f"{named(rival)}: `{word}` could belong to either"
            return refusal(culprit, reason, way_out(culprit, word))
    for rival in others.values():
        if rival.words[0] == words[0]:
            return refusal(culprit, f"{named(rival)}: they start alike")
    if words[0] in RESERVED:
        return refusal(culprit, f"the core's `{words[0]}`")
    word = clashes[0][0][1:] if clashes else ""
    core = f"the core's `{word}`" if word in words else "the core's expressions"
    reason = f"{core}: the parser could not tell where an operand ends"
    return refusal(culprit, reason, way_out(culprit, word))


def way_out(rule: Rule, word: str) -> str:
    """The hint for a rule in which this word may belong to an operand or to an outer phrase."""
    if word not in rule.words:
        return "put a word of its own after each operand"
    hint = f"choose another word than `{word}`"
    if rule.slot in ("verb", "compound"):  # nothing stands round these, so it is the operand's
        for kind, narrower in NARROWER.items():
            if any(getattr(operand, "kind", "") == kind for operand, _ in rule.operands):
                return f"{hint}, or write `{narrower}`, which ends sooner, for a `{kind}` before it"
    return hint


def check_readable(rule: Rule, parse: Callable[[Source], nodes.Module]) -> None:
    """Refuse the rule unless its phrase is read as itself, however it is written."""
    if rule.slot == "maker" and isinstance(rule.parts[0], Operand):
        return  # it follows another maker, where no name could be mistaken for its word
    samples = spelled(rule.parts, SAMPLES)
    for sample in samples[:: len(samples) // 50 + 1]:  # of very many, some are enough
        line = sample if rule.slot in ("verb", "compound") else f"_ = {sample}"
        try:
            module = parse(Source("sample", line))
        except GridlangError:
            message = f"`{rule.usage}` cannot be written as `{sample}`"
            raise error(message, rule.span, OWN_WORD) from None
        read = [node.rule for node in nodes.walk(*module.body) if isinstance(node, nodes.Phrase)]
        if read[:1] != [rule]:
            other = named(read[0]) if read else f"the language's own `{rule.words[0]}`"
            raise refusal(rule, f"{other}: `{sample}` already has a meaning")
