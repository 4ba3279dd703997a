from dtviz.topics.compare.page import show

show()
