"""How good a tree is. It returns numbers and reason codes; scikit-learn is imported only when it is used."""
