"""one of the project's own modules, and no Sequential"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    reserved_in = subject.context.project.reserved_in
    return subject.is_always(
        lambda atom: (
            atom.kind == "instance"
            and not any(
                c.inherits("torch.nn.Sequential") or reserved_in(c) for c in atom.detail.family()
            )
        )
    )
