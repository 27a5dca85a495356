"""Every diagnostic code, in one module for each topic."""

from __future__ import annotations

from oclsema.diagnostics.rule import Rule


def all_rules() -> dict[str, Rule]:
    """Every rule by its code. A check imports only the topics that it needs; this imports them all."""
    import importlib
    import pkgutil

    topics = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return {rule.code: rule for topic in topics for rule in vars(topic).values() if isinstance(rule, Rule)}
