"""Carries a student's work from one sitting to the next, into their game, and to the teacher.

Their saved notebooks and .py files are the only record. `survey` reads the folder, and `attempts`
says how each exercise and lesson stands. The other modules are what a lesson's cells call.
"""
