"""The full-screen app: plain models that take keys, and Textual widgets that draw them."""

import os

# Textual reads these as it is imported. Plain keys are all that tmux and SSH pass on anyway,
# and at its usual 60 frames a second a key can wait 30 ms for its paint.
os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
os.environ["TEXTUAL_FPS"] = "1000"
