class SnakerigError(RuntimeError):
    """snakerig refused something, or has stopped."""
