"""Taking Becki off a machine."""
