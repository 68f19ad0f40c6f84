"""The sentences about a result that every form of report shares."""

from collections.abc import Sequence

from ..phrases import clauses, counted, joined, phrase
from .result import AGREE, FRAMEWORK_NAMES, Failure, Point, Reach, Result, Seen

NOTHING_COMPARED = phrase("nothing was compared: the two sides have no tensor in common")
# For what a result holds as names: verdicts, statuses, phases, and kinds of point and of failure.
WORDS = {
    name: phrase(name)
    for name in """
        agree differ error agrees cause consequence harmless copied build eval train compiled
        unwatched variable input output weight buffer gradient update draw raised exited crashed
        operand checkpoint gradients weights values
        """.split()
} | {
    "end to end": phrase("end to end"),
    "compiled train": phrase("compiled train"),
    "learning rate": phrase("learning rate"),
    "timed out": phrase("timed out"),
    "layer": phrase("output"),
    "return": phrase("returned value"),
    "printed": phrase("what is printed"),
    "last weight": phrase("last weight"),
    "last value": phrase("last value"),
}


def word(name: str) -> str:
    return WORDS.get(name, name)


def tally(results: Sequence[Result]) -> str:
    passed = sum(result.verdict == AGREE for result in results)
    return phrase("{passed} of {all} checks passed", passed=passed, all=len(results))


def headline(result: Result) -> str:
    if result.refusal:
        return phrase("could not run: {why}", why=result.refusal)
    if result.recorded:
        return phrase("recorded in {folder}", folder=result.recorded)
    if first := result.first_divergence:
        place = first.torch.place or first.torch.built or subject(first)
        return phrase("differs, first at {place}", place=place)
    if result.failure:
        return ending(result.failure)
    if result.verdict != AGREE:
        return NOTHING_COMPARED
    text = phrase("agrees in {extent}", extent=extent(result))
    if result.unwatched:
        text = phrase("{text}, and unwatched {how_far}", text=text, how_far=result.unwatched)
    return clauses(text, ran(result.reach) if result.reach else "")


def ran(reach: Reach) -> str:
    share = 100 * (reach.statements - len(reach.missed)) // reach.statements
    if reach.is_converted:
        return phrase("{share}% of the converted lines ran", share=share)
    return phrase("{share}% of the port's lines ran", share=share)


def extent(result: Result) -> str:
    compared, steps = counted(result.compared, "comparison"), counted(result.steps, "step")
    return (
        phrase("{compared} over {steps}", compared=compared, steps=steps)
        if result.steps
        else compared
    )


def ending(failure: Failure) -> str:
    side, ended = FRAMEWORK_NAMES[failure.side], word(failure.kind)
    text = phrase("{side} {ended}", side=side, ended=ended)
    if failure.place:
        text = phrase("{side} {ended} at {place}", side=side, ended=ended, place=failure.place)
    return timed(text, word(failure.during))


def timed(text: str, when: str) -> str:
    return joined("{first} ({second})", (text, when))


def inside(text: str, module: str) -> str:
    return joined("{first}, in {second}", (text, module))


def subject(point: Point) -> str:
    named = joined("{first} {second}", (word(point.kind), point.name and f"`{point.name}`"))
    return joined("{first} in {second}", (named, point.module))


def moment(point: Point) -> str:
    if point.phase == "unwatched" and point.step:
        return phrase("unwatched, after {steps}", steps=counted(point.step, "step"))
    return step(point.step) if point.phase == "script" else word(point.phase)


def step(steps_before: int) -> str:
    return phrase("step {number}", number=steps_before + 1)


def port_title(result: Result) -> str:
    return phrase("MindSpore, as converted") if result.is_converted else "MindSpore"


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
    return phrase(
        "error {error:.2g}, largest difference {largest:.2g}; {allowed:.2g} is allowed, "
        "and PyTorch against itself has {noise:.2g}",
        error=point.error,
        largest=point.absolute or 0,
        allowed=point.allowed,
        noise=point.noise,
    )


def aftermath(result: Result) -> str:
    later = sum(point.differs for point in result.points) - len(result.causes)
    rest = phrase("{later} may follow from this", later=counted(later, "later difference"))
    return clauses(extent(result), rest if later else "")


def environments(result: Result) -> list[str]:
    return [
        phrase(
            "{framework} on {device}, Python {python}, NumPy {numpy}",
            framework=f"{FRAMEWORK_NAMES[side]} {each.version}",
            device=f"{each.device} ({each.device_name})" if each.device_name else each.device,
            python=each.python,
            numpy=each.numpy,
        )
        for side, each in result.environments.items()
    ]
