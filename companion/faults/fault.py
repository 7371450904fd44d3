from typing import Literal

from msgspec import Struct

from companion.parsing.words import sentence


class Fault(Struct, frozen=True):
    """`code` is for programs. `cause` and `cure` are for people, without full stops. The cure may be empty."""

    code: str
    cause: str
    cure: str = ""

    def __str__(self) -> str:
        return f"{self.cause}: {self.cure}." if self.cure else f"{self.cause}."

    def prevents(self, outcome: str) -> "Fault":
        """The same fault, told by what it leads to."""
        return Fault(self.code, f"{outcome}, as {self.cause}", self.cure)


# How one part of the table is. "off" means that it is not fitted.
PartHealth = Fault | Literal["ok", "off"]


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(f"{fault.cause}. {sentence(fault.cure)}")
        self.fault = fault
