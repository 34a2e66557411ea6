"""What each sheet shows for a match: one module for each sheet. All pure."""
