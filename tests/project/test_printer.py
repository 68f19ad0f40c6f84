import sysconfig
from pathlib import Path

import libcst as cst
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider

from tomind.rewrite import positions

LIBRARY = Path(sysconfig.get_path("stdlib"))
ODD = """\
# above

@ deco
async def f ( a , * , b = 1 ) : # after
\tx = y =( a . b ) ( * a , ** b , ) ; z = 1;
\t# below
\tif a : pass
\telif g ( k = 1 , # why
\t\t
\t    j = "a" 'b' ) ** - 2.0 \\
   @ 3 :
\t\t  return (yield)
\twhile 1 :
\t\t(b)
\telse : f"{a . b!r:>{c (1)}}"
def g ( a = [ * b , ( 1 , ) , ] , c : int = d [ 1 : , * e ] , ) : return * a , ( )
class C :
  with a as b , c :
      for i in 1, 2 : i += 1
  # last"""


class WithDefaults(cst.CSTTransformer):
    """Leaves to the printer what a node that was built by hand does."""

    def leave_Arg(self, original, updated):
        return cst.Arg(updated.value, updated.keyword, star=updated.star)

    def leave_Param(self, original, updated):
        return cst.Param(updated.name, default=updated.default)

    def without_comma(self, original, updated):
        return updated.with_changes(comma=cst.MaybeSentinel.DEFAULT)

    leave_Element = leave_StarredElement = leave_SubscriptElement = without_comma


SOURCES = {
    "odd": ODD,
    "crlf": ODD.replace("\n", "\r\n"),
    "empty": "",
    **{name: (LIBRARY / f"{name}.py").read_text("utf-8") for name in ("bisect", "contextlib")},
}


@pytest.mark.parametrize("name", SOURCES)
def test_the_text_is_libcsts(name):
    module = cst.parse_module(SOURCES[name])
    for each in (module, module.visit(WithDefaults())):
        assert positions.render(each, ())[0] == each.code


@pytest.mark.parametrize("name", ["odd", "contextlib"])
def test_the_positions_are_libcsts(name):
    wrapper = MetadataWrapper(cst.parse_module(SOURCES[name]))
    kinds = (cst.Name, cst.Call, cst.Attribute, cst.Arg, cst.Assign, cst.SimpleStatementLine)
    expected = {
        id(node): (span.start.line, span.start.column + 1)
        for node, span in wrapper.resolve(PositionProvider).items()
        if type(node) in kinds and not getattr(node, "lpar", ())
    }
    assert positions.render(wrapper.module, expected.keys())[1] == expected
