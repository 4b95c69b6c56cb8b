"""Private. The queue, the file store, the clock and telemetry."""
