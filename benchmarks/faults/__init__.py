"""The fault run: break Becki at random while she works, and see that nothing is lost or doubled."""
