"""A question in, ranked rows out; and the briefing.

Start at `inquiry`: `question` reads the query, `lists` or `search` finds the rows, `judge` says
whether they answer, `slots` puts them in order and `budget` fits them. `code` does all that for
code, `similar` gives a write its hints, and `reminders` serves Guard.
"""
