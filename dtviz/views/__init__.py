"""Trees and their decisions as pictures: the theme, the layout, and the storyboards the player shows."""
