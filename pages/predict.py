from dtviz.topics.predict.page import show

show()
