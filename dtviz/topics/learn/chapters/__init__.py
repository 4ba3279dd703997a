"""The screens of the lesson, in the order of the course."""
