"""The conditions that a table's `when` may name: one file each, named for its condition.

A file defines `holds(subject)`, or `accepts(atom)` for a kind of value. Its docstring completes
"where the argument is ...", and `explain` prints it. One that the native style may assume
also defines `is_plausible(subject)`, and names its cause as `ASSUMED`.
"""
