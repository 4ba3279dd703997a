from dtviz.topics.practice.page import show

show()
