"""Lets one definition of a method serve both the blocking client and the asyncio one."""

import functools
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from kaboard_sdk.connection import Connection

_Result = TypeVar("_Result", covariant=True)
_Parameters = ParamSpec("_Parameters")


class Call(Generic[_Result]):
    """A request that is yet to be sent, with the type of its result."""

    def __init__(self, method: str, /, **params: Any) -> None:
        self.method = method
        self.params = params


class _Remote(Protocol[_Parameters, _Result]):
    """What an editor sees: the result on a blocking client, and else something to await."""

    @overload
    def __get__(self, client: Connection, owner: type) -> Callable[_Parameters, _Result]: ...

    @overload
    def __get__(
        self, client: object, owner: type
    ) -> Callable[_Parameters, Coroutine[Any, Any, _Result]]: ...


def remote(
    describe: Callable[Concatenate[Any, _Parameters], Call[_Result]],
) -> _Remote[_Parameters, _Result]:
    """Turns a method that describes a call into one that gives it to the client's `call`."""

    @functools.wraps(describe)
    def send(client: Any, /, *arguments: Any, **named: Any) -> Any:
        call = describe(client, *arguments, **named)
        return client.call(call.method, **call.params)

    return cast(_Remote[_Parameters, _Result], send)
