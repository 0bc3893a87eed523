"""A mypy plugin that checks the fields given to `replace`, `Subject.set` and `Subject.number`.

Without it, one game's field could be set on the other's character.
"""

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, StrExpr, Var
from mypy.plugin import Plugin
from mypy.subtypes import find_member
from mypy.types import Instance, TypeVarType, get_proper_type


def _with_fields(ctx, record):
    """The call's signature, with the record's own fields in place of its last argument."""
    signature, record = ctx.default_signature, get_proper_type(record)
    record = get_proper_type(record.upper_bound) if isinstance(record, TypeVarType) else record
    if not isinstance(record, Instance) or ARG_STAR2 in getattr(ctx.context, "arg_kinds", [ARG_STAR2]):
        return signature
    fields = {
        name: find_member(name, record, record)
        for base in record.type.mro
        for name, symbol in base.names.items()
        if isinstance(symbol.node, Var) and not (symbol.node.is_classvar or name.startswith("_"))
    }
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *fields],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
        arg_types=[*signature.arg_types[:-1], *fields.values()],
    )


def _replace(ctx):
    return _with_fields(ctx, ctx.api.get_expression_type(ctx.args[0][0]) if ctx.args[0] else None)


def _set(ctx):
    return _with_fields(ctx, ctx.type.args[0])


def _number(ctx):
    record, (name,) = get_proper_type(ctx.type.args[0]), ctx.args[0]
    if isinstance(record, Instance) and isinstance(name, StrExpr) and not record.type.get(name.value):
        ctx.api.fail(f'"{record.type.name}" has no field "{name.value}"', ctx.context)
    return ctx.default_signature


class Fields(Plugin):
    def get_function_signature_hook(self, fullname):
        return _replace if fullname == "msgspec.structs.replace" else None

    def get_method_signature_hook(self, fullname):
        return {"set": _set, "number": _number}.get(
            fullname.removeprefix("archersheet.ui.base.subject.Subject.")
        )


def plugin(_version):
    return Fields
