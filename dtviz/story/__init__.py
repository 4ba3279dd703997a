"""What every topic tells its story with: typed storyboards, the tree's layout, conditions, working, the theme."""
