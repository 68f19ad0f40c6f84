"""The copy of ms_support in an output: the definitions that its code uses, and no others."""
