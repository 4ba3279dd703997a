"""From one tree to many: bagging, random forests and boosting."""
