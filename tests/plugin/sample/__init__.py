"""A plug-in service for the tests, found through its entry points when this folder's on the path.

Words in a premise make its stages misbehave: CRASH, HANG, HOLD, RAISE, REFUSE, SLOW and VENDOR.
"""
