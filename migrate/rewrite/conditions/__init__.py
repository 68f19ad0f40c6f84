"""The conditions that a table's `when` may name: one file each, named for its condition.

A file defines `holds(subject)`, or `accepts(atom)` for a kind of value. Its docstring completes
"where the argument is ...", and `explain` prints it.
"""
