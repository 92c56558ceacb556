"""The `flyby` command: its entry point, and the options that its commands share."""
