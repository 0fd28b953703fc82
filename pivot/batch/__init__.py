"""Many clips at once: finding them, sharing them among workers, saving and resuming."""
