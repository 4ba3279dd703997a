from dtviz.topics.data.page import show

show()
