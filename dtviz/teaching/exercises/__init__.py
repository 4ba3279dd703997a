"""Exercises that the engine sets and marks: the course's own, and endless new ones from a seed."""

from dtviz.teaching.exercises.catalogue import COURSE, KINDS, LEVELS, course_exercise, new_exercise
from dtviz.teaching.exercises.exercise import Exercise

__all__ = ["COURSE", "KINDS", "LEVELS", "Exercise", "course_exercise", "new_exercise"]
