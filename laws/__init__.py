"""The built-in law library: one YAML file a law, one folder a family."""
