"""The checker's engine, which knows no lesson.

`checking` finds a judge in the `registry` and gives it a `trial` of the answer. The `result` is
noted in `verdicts`. `causes`, `slips`, `classes` and `advice` say why an answer went wrong,
and `replay` finds the steps of the call that failed.
"""
