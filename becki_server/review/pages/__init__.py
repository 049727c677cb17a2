"""What the nightly pass has to say of pages: which are orphaned, written twice, or missing."""
