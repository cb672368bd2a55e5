class Refusal(Exception):
    """Input or an action that cannot be taken. Its message names the cause, for the user."""
