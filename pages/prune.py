from dtviz.topics.prune.page import show

show()
