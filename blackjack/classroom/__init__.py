"""A teacher's commands: `blackjack handout` and `blackjack mark`.

Marking has four steps, which `marking` joins up: `intake`, `running`, `marks` and `output`.
`handouts` uses the first three too.
"""
