from dtviz.topics.grow.page import show

show()
