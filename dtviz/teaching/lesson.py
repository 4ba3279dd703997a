SCREENS = {"x": 1}
