"""The checker's engine, which knows no lesson.

`checking` finds a judge in the `registry` and gives it a `trial` of the answer. The judge may raise
one of the `problems`, whose `lines` go into the `result`, which is noted in `verdicts`. `causes`,
`slips` and `advice` say why an answer went wrong, and `replay` finds the steps of the failed call.
"""
