"""What stands in the place of code that was not converted."""

from typing import Any, NoReturn

__all__ = ["NotConverted", "by_name", "unsupported"]


class NotConverted(NotImplementedError):
    """The program reached code that the conversion left a finding for."""


class unsupported:
    """Can be imported, passed and inherited from. Calling or using it raises NotConverted."""

    def __init__(self, code: str, api: str) -> None:
        self._code, self._api = code, api

    def fail(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotConverted(f"{self._code}: {self._api} was not converted; see the comment there")

    __call__ = __bool__ = __iter__ = __getitem__ = __enter__ = __exit__ = fail
    __eq__ = __lt__ = __gt__ = __le__ = __ge__ = fail
    __hash__ = object.__hash__

    def __getattr__(self, name: str) -> "unsupported":
        if name.startswith("__"):
            raise AttributeError(name)
        return unsupported(self._code, f"{self._api}.{name}")

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type]:
        return (type("NotConvertedBase", (), {"__new__": self.fail}),)

    def __instancecheck__(self, instance: object) -> bool:
        return False

    def decorator(self, decorated: Any) -> Any:
        """Defining the function is fine; calling it is not."""
        return lambda *args, **kwargs: self.fail()

    def decorator_with(self, *args: Any, **kwargs: Any) -> Any:
        return self.decorator

    def __repr__(self) -> str:
        return f"unsupported({self._code!r}, {self._api!r})"


class by_name:
    """The converted members of a PyTorch namespace, for code that picks one with `getattr`."""

    def __init__(self, namespace: str, /, **members: Any) -> None:
        self.__dict__.update(members)
        self.__name__ = namespace

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"TM301: {self.__name__}.{name} has no conversion")
