"""Proposals: what may have been replaced, finished or said twice. Only the user decides one."""
