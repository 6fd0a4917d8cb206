"""The one allow-list: what the players are told of an event, when it happens.

An event that no module here names reaches them in no form. Names come only from `names`.
"""
