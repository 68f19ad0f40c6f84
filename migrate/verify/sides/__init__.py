"""What runs in a framework's own process.

That may be another interpreter, with no tomind: these modules import only the standard library,
NumPy, one framework, `phrases`, and the plain modules of `verify`.
"""
