"""The sentences about a result that every form of report shares."""

from ..report.review import counted
from .result import AGREE, FRAMEWORK_NAMES, Failure, Point, Result, Seen

NOTHING_COMPARED = "nothing was compared: the two sides have no tensor in common"


def headline(result: Result) -> str:
    if result.refusal:
        return f"could not run: {result.refusal}"
    if result.recorded:
        return f"recorded in {result.recorded}"
    if first := result.first_divergence:
        return f"differs, first at {first.torch.place or first.torch.built or subject(first)}"
    if result.failure:
        return ending(result.failure)
    return f"agrees in {extent(result)}" if result.verdict == AGREE else NOTHING_COMPARED


def extent(result: Result) -> str:
    steps = f" over {counted(result.steps, 'step')}" if result.steps else ""
    return counted(result.compared, "comparison") + steps


def ending(failure: Failure) -> str:
    where = f" at {failure.place}" if failure.place else ""
    when = f" ({failure.during})" if failure.during else ""
    return f"{FRAMEWORK_NAMES[failure.side]} {failure.kind}{where}{when}"


def subject(point: Point) -> str:
    name = f"`{point.name}`" if point.name else ""
    kind = {"layer": "output", "return": "returned value"}.get(point.kind, point.kind)
    return " ".join(filter(None, (kind, name, point.module and f"in {point.module}")))


def moment(point: Point) -> str:
    return f"step {point.step + 1}" if point.phase == "script" else point.phase


def port_title(result: Result) -> str:
    return "MindSpore, as converted" if result.is_converted else "MindSpore"


def form(seen: Seen) -> str:
    return "" if seen.shape is None else f"{seen.dtype} {seen.shape}"


def size_of_error(point: Point) -> str:
    if point.error is None:
        return ""
    text = f"error {point.error:.2g}, largest difference {point.absolute:.2g}"
    return (
        f"{text}; {point.allowed:.2g} is allowed, and PyTorch against itself has {point.noise:.2g}"
    )


def aftermath(result: Result) -> str:
    later = sum(point.differs for point in result.points) - len(result.causes)
    rest = f"; {counted(later, 'later difference')} may follow from this" if later else ""
    return extent(result) + rest


def environments(result: Result) -> list[str]:
    return [
        f"{FRAMEWORK_NAMES[side]} {each.version} on {each.device}"
        f"{f' ({each.device_name})' if each.device_name else ''}, "
        f"Python {each.python}, NumPy {each.numpy}"
        for side, each in result.environments.items()
    ]
