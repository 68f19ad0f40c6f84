"""Types that depend on each other."""

from tomind.analysis import values
from tomind.analysis.memo import Memo


def test_a_large_cycle_is_worked_out_a_few_times_and_in_full():
    memo, size, asked = Memo(), 210, []

    def answer(member):
        asked.append(member)
        own = {0: values.INT, size // 2: values.STR}.get(member, values.NOTHING)
        following = (member + 1) % size
        return own | memo.get(following, answer, following)

    assert {memo.get(member, answer, member) for member in range(size)} == {values.INT | values.STR}
    assert len(asked) <= 4 * size
