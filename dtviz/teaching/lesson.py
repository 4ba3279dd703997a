SCREENS={"x":1}
