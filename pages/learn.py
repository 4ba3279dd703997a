from dtviz.topics.learn.page import show

show()
