"""The sentences about a result that every form of report shares."""

from ..report.review import counted
from .result import AGREE, FRAMEWORK_NAMES, Failure, Point, Reach, Result, Seen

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
    if result.verdict != AGREE:
        return NOTHING_COMPARED
    unwatched = f", and unwatched {result.unwatched}" if result.unwatched else ""
    return (
        f"agrees in {extent(result)}{unwatched}{f'; {ran(result.reach)}' if result.reach else ''}"
    )


def ran(reach: Reach) -> str:
    share = 100 * (reach.statements - len(reach.missed)) // reach.statements
    whose = "converted" if reach.is_converted else "port's"
    return f"{share}% of the {whose} lines ran"


def extent(result: Result) -> str:
    steps = f" over {counted(result.steps, 'step')}" if result.steps else ""
    return counted(result.compared, "comparison") + steps


def ending(failure: Failure) -> str:
    where = f" at {failure.place}" if failure.place else ""
    when = f" ({failure.during})" if failure.during else ""
    return f"{FRAMEWORK_NAMES[failure.side]} {failure.kind}{where}{when}"


def subject(point: Point) -> str:
    name = f"`{point.name}`" if point.name else ""
    kind = {"layer": "output", "return": "returned value", "printed": "what is printed"}.get(
        point.kind, point.kind
    )
    return " ".join(filter(None, (kind, name, point.module and f"in {point.module}")))


def moment(point: Point) -> str:
    if point.phase == "unwatched":
        return f"unwatched, after {counted(point.step, 'step')}" if point.step else point.phase
    return f"step {point.step + 1}" if point.phase == "script" else point.phase


def port_title(result: Result) -> str:
    return "MindSpore, as converted" if result.is_converted else "MindSpore"


def form(seen: Seen) -> str:
    """With its value, or with the elements that are furthest from the other side's."""
    kind = (
        ""
        if seen.shape is None or (seen.dtype == "number" and seen.values)
        else f"{seen.dtype} {seen.shape}"
    )
    return "\n".join(filter(None, (kind.strip(), *seen.values)))


def size_of_error(point: Point) -> str:
    if point.error is None:
        return ""
    text = f"error {point.error:.2g}, largest difference {point.absolute or 0:.2g}"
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
