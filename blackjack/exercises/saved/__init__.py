"""The one reader of a saved lesson, for a student's tools and the marker alike.

It runs none of the notebook's code, and needs only the standard library, as a browser's Python has
no nbformat. `notebook` reads the file, and `syntax` a cell's code. `lesson` finds what a lesson
sets, `known` lists every version, and `recognising` tells which one a copy is. `stored` reads
a saved verdict, `tally` counts a student's answers, `named` finds the files that they use, and
`zips` opens a hand-in.
"""
