"""written as a whole number from 0 to 127, which every dtype of numbers holds exactly"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.written is not None and subject.written.isdigit() and int(subject.written) < 128
