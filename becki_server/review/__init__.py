"""Proposals: what may have been replaced, finished or said twice. Nothing here acts on one."""
