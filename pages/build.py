from dtviz.topics.build.page import show

show()
