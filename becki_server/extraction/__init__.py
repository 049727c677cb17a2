"""A source in, inferred entries out.

`written` reads prose, `meetings` speech and `notes` a note's structure: text in, findings out.
The modules beside them store the findings as entries.
"""
