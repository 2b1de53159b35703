"""Finds what a function does with the values around it, without calling it.

It goes through the instructions once, with a stack like the interpreter's. A slot holds a `Value` if it came from
outside the call, and None if it is known only at run time. So in

    cache[n] = n ** options.weight

it tells its `Observer` that the attribute `weight` is read, and that some item of `cache` is written. An instruction
that it does not know reads all its operands.
"""

import dis
import re
from collections.abc import Mapping
from types import CodeType
from typing import NamedTuple, Protocol, TypeAlias

# The key of an item that is chosen at run time, and the content of a value that is not known.
UNKNOWN = ...

# Instructions that take nothing from the stack, and those that put nothing on it.
TAKES_NOTHING = re.compile(r"LOAD_(?!SUPER|SPECIAL)|PUSH_|BUILD_")
GIVES_NOTHING = re.compile(
    r"POP_|STORE_|DELETE_|JUMP|RAISE_|NOP|NOT_TAKEN|EXTENDED_ARG|RESUME|(LIST|SET|DICT|MAP)_(?!TO)"
)
# Python 3.10 has these in place of COPY and SWAP. Each gives the new top of the stack, by indices into the old.
SHUFFLES = {"DUP_TOP": (-1, -1), "DUP_TOP_TWO": (-2, -1, -2, -1), "ROT_TWO": (-1, -2), "ROT_THREE": (-1, -3, -2)}


class Place(NamedTuple):
    """Where a value is kept: the `id` of a cell, a container or an object, and a name or key in it."""

    owner: int
    key: object


class Value(NamedTuple):
    """An object and where it was found. A constant of the code has no place."""

    content: object
    place: Place | None = None


Slot: TypeAlias = Value | None


class Observer(Protocol):
    def variable(self, namespace: dict[str, object], name: str) -> Value: ...

    def attribute(self, owner: Value, name: str) -> Slot: ...

    def item(self, owner: Value, key: Slot) -> Value: ...

    def call(self, function: Value, arguments: list[Slot], keywords: dict[str, Slot]) -> Slot: ...

    def read(self, *slots: Slot) -> None: ...

    def write(self, target: Slot, source: Slot = None) -> None: ...


class Frame:
    """One pass through a function's code. `scope` has its arguments and the variables of its closure."""

    def __init__(
        self, observer: Observer, code: CodeType, namespace: dict[str, object], scope: Mapping[str, Slot]
    ) -> None:
        self.observer, self.code, self.namespace, self.scope = observer, code, namespace, dict(scope)
        self.stack: list[Slot] = []
        self.keywords: tuple[str, ...] = ()

    def run(self) -> None:
        stacks_at_targets: dict[int, list[Slot]] = {}
        for instruction in dis.get_instructions(self.code):
            # Where two branches meet, only the values of the one that jumped are followed further.
            if (stack := stacks_at_targets.get(instruction.offset)) is not None:
                self.observer.read(*(slot for slot in self.stack if not any(slot is kept for kept in stack)))
                self.stack = stack
            self.step(instruction)
            if instruction.opcode in dis.hasjrel or instruction.opcode in dis.hasjabs:
                extra = effect_of(instruction, jump=True) - effect_of(instruction)
                stacks_at_targets[instruction.argval] = (self.stack + [None] * extra)[: len(self.stack) + extra]
        for inner in self.code.co_consts:
            if isinstance(inner, CodeType):
                scope = {name: self.scope.get(name) for name in inner.co_freevars}
                Frame(self.observer, inner, self.namespace, scope).run()

    def step(self, instruction: dis.Instruction) -> None:
        observer, name, argument, effect = self.observer, instruction.opname, instruction.argval, effect_of(instruction)
        if name in ("LOAD_CONST", "LOAD_SMALL_INT"):
            self.stack.append(Value(argument))
        elif re.match(r"(LOAD|STORE)_(FAST|DEREF|CLASSDEREF)", name):
            # From Python 3.13, one instruction may load or store two variables.
            variables = argument if isinstance(argument, tuple) else [argument]
            for action, variable in zip(re.findall(r"(?:LOAD|STORE)_[A-Z]+", name), variables, strict=False):
                self.move(action, variable)
        elif name == "LOAD_GLOBAL":
            self.stack += [None] * (effect - 1) + [observer.variable(self.namespace, argument)]
        elif name == "STORE_GLOBAL":
            observer.write(observer.variable(self.namespace, argument), *self.pop(1))
        elif name in ("LOAD_ATTR", "LOAD_METHOD"):
            (owner,) = self.pop(1)
            self.stack += [None] * effect + [owner and observer.attribute(owner, argument)]
        elif name == "STORE_ATTR":
            source, owner = self.pop(2)
            observer.write(owner and observer.attribute(owner, argument), source)
        elif name == "BINARY_SUBSCR" or name == "BINARY_OP" and instruction.argrepr == "[]":
            self.stack.append(self.pop_item())
        elif name in ("STORE_SUBSCR", "DELETE_SUBSCR"):
            observer.write(self.pop_item(), *self.pop(-effect - 2))
        elif name == "KW_NAMES":
            self.keywords = self.code.co_consts[instruction.arg or 0]
        elif re.fullmatch(r"CALL(_FUNCTION|_METHOD)?(_KW)?", name):
            self.call(instruction)
        elif name != "PRECALL" and not self.shuffle(name, argument):
            if TAKES_NOTHING.match(name) and effect > 0:
                taken = 0
            else:
                taken = -effect if GIVES_NOTHING.match(name) else max(1 - effect, 1)
            observer.read(*self.pop(taken))
            self.stack += [None] * (max(taken, 0) + effect)

    def pop(self, count: int) -> list[Slot]:
        """The top of the stack, in its order. An exception's handler finds slots there that were never pushed."""
        return [self.stack.pop() if self.stack else None for _ in range(count)][::-1]

    def pop_item(self) -> Slot:
        owner, key = self.pop(2)
        self.observer.read(key)
        return owner and self.observer.item(owner, key)

    def move(self, action: str, variable: str) -> None:
        """Loads or stores a variable that is local, or in the closure."""
        if action == "LOAD_FAST" and variable in self.code.co_cellvars + self.code.co_freevars:
            # This loads the cell itself, for an inner function.
            self.stack.append(None)
        elif action.startswith("LOAD"):
            self.stack.append(self.scope.get(variable))
        elif variable in self.code.co_freevars:
            self.observer.write(self.scope.get(variable), *self.pop(1))
        else:
            # The old value may still be used on another branch.
            self.observer.read(self.scope.get(variable))
            self.scope[variable] = from_outside(*self.pop(1))

    def call(self, instruction: dis.Instruction) -> None:
        if instruction.opname.endswith("_KW"):
            (names,) = self.pop(1)
            self.keywords = names.content if names and isinstance(names.content, tuple) else ()
        arguments = self.pop(instruction.argval)
        keywords = dict(zip(reversed(self.keywords), reversed(arguments), strict=False))
        self.keywords = ()
        # Beside the function, most calls have a slot for `self`. Their order depends on the version of Python.
        function, *others = sorted(self.pop(1 if "FUNCTION" in instruction.opname else 2), key=lambda slot: not slot)
        positional = arguments[: len(arguments) - len(keywords)]
        self.observer.read(*others, *([] if function else arguments))
        self.stack.append(function and self.observer.call(function, positional, keywords))

    def shuffle(self, name: str, depth: int) -> bool:
        """Copies or reorders slots, if that is what the instruction does."""
        if name == "COPY":
            order = (*range(-depth, 0), -depth)
        elif name == "SWAP":
            order = (-1, *range(1 - depth, -1), -depth)
        else:
            order = SHUFFLES.get(name, ())
        top = self.pop(len(set(order)))
        self.stack += [top[index] for index in order]
        return bool(order)


def effect_of(instruction: dis.Instruction, *, jump: bool = False) -> int:
    return dis.stack_effect(instruction.opcode, instruction.arg, jump=jump)


def from_outside(slot: Slot) -> Slot:
    """Forgets a constant, since the variable that starts as one may go on to other values, as the index of a loop does."""
    return slot if slot and slot.place else None
