"""The libcst codemod: a small engine, and one file per structural rule."""
