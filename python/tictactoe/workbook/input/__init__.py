"""What the player does: events from the VBA and typed lines, turned into actions."""
