"""The people, services, libraries and files that a text names, found without a model.

Stored mentions are made from these, so changing them means indexing again.
"""
