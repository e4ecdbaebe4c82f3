"""What a game that has its own world asks of the minds in it. See docs/hosted.md."""
