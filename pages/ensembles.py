from dtviz.topics.ensembles.page import show

show()
