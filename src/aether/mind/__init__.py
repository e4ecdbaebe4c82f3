"""What one character holds, and questions about it. Never sees the world."""
