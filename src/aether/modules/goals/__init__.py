"""The kinds of goal that need no verbs of their own: to achieve, find out, follow, guard and patrol."""
