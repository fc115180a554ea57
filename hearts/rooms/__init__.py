"""Tables and the people at them: a pure room, its Redis store, the one service and the feed.

Other packages send `commands` and receive `views`. The room itself never leaves this package.
"""
